# Writes OUTPUT, which defines `const char *SYMBOL(const char *name)`: the text of the one of FILES
# that has this name without its folder and suffix, or NULL.
set(code "#include <string.h>\n\nconst char *${SYMBOL}(const char *name);\n")
string(APPEND code "const char *${SYMBOL}(const char *name)\n{\n")
foreach(path IN LISTS FILES)
    cmake_path(GET path STEM name)
    file(READ "${path}" bytes HEX)
    string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
    string(APPEND code "    if (strcmp(name, \"${name}\") == 0)\n        return \"${bytes}\";\n")
endforeach()
file(WRITE "${OUTPUT}" "${code}    return NULL;\n}\n")
