/* The words in which shaders are written. A file is compiled once for each of its kernels, with
 * KERNEL_name, KM_VALUE_BYTES and GROUP defined. An argument is declared with its position. */

#if KM_VALUE_BYTES == 8
#define real double
#define real3 dvec3
#define real4 dvec4
#else
#define real float
#define real3 vec3
#define real4 vec4
#endif

layout(local_size_x = GROUP) in;

#define THREAD int(gl_LocalInvocationID.x)
#define GROUP_ID int(gl_WorkGroupID.x)
#define GLOBAL_THREAD int(gl_GlobalInvocationID.x)

#define INTEGER(position, name) layout(location = position) uniform int name
#define OUT(position, type, name)                                                                  \
    layout(std430, binding = position) restrict buffer name##_block                                \
    {                                                                                              \
        type name[];                                                                               \
    }
#define IN(position, type, name)                                                                   \
    layout(std430, binding = position) restrict readonly buffer name##_block                       \
    {                                                                                              \
        type name[];                                                                               \
    }
