# Writes OUTPUT, which defines km_opencl_sources from the texts of FILES.
set(code "#include \"opencl/runtime.h\"\n\nconst km_opencl_source km_opencl_sources[] = {\n")
foreach(path IN LISTS FILES)
    cmake_path(GET path STEM name)
    file(READ "${path}" bytes HEX)
    string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
    string(APPEND code "    {\"${name}\", \"#line 1 \\\"${name}.cl\\\"\\n\" \"${bytes}\"},\n")
endforeach()
file(WRITE "${OUTPUT}" "${code}    {NULL, NULL},\n};\n")
