/* The macros for compute shaders. A file is compiled once for each of its kernels, with
 * KERNEL_name, KM_PRECISION_name and GROUP defined. Each argument is declared with its position in
 * the launch. */

#define real KM_VALUE_TYPE
#if defined(KM_PRECISION_f32)
#define real3 vec3
#define real4 vec4
#elif defined(KM_PRECISION_f64)
#define real3 dvec3
#define real4 dvec4
#endif

layout(local_size_x = GROUP, local_size_y = KM_THREADS_Y, local_size_z = KM_THREADS_Z) in;

#define THREAD int(gl_LocalInvocationID.x)
#define GROUP_ID int(gl_WorkGroupID.x)
#define GLOBAL_THREAD int(gl_GlobalInvocationID.x)
#define KM_THREAD_Y int(gl_LocalInvocationID.y)
#define KM_THREAD_Z int(gl_LocalInvocationID.z)
#define KM_GROUP_ID_Y int(gl_WorkGroupID.y)
#define KM_GROUP_ID_Z int(gl_WorkGroupID.z)
#define KM_GROUPS_Y int(gl_NumWorkGroups.y)
#define KM_GROUPS_Z int(gl_NumWorkGroups.z)

#define KM_UNIFORM(position, type, name) layout(location = position) uniform type name
#define INTEGER(position, name) KM_UNIFORM(position, int, name)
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
