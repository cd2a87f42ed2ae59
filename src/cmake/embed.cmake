# Run with -P. Writes OUTPUT, a C file in which the table NAME holds FILES, named from ROOT.
set(count 0)
foreach(file ${FILES})
    cmake_path(RELATIVE_PATH file BASE_DIRECTORY ${ROOT} OUTPUT_VARIABLE path)
    string(APPEND blobs "alignas(16) static const uint8_t FILE_${count}[] = {\n"
        "#embed \"${file}\" suffix(,)\n    0};\n")
    string(APPEND rows "    {\"${path}\", {FILE_${count}, sizeof FILE_${count} - 1}},\n")
    math(EXPR count "${count} + 1")
endforeach()
file(WRITE ${OUTPUT} "#include <moter/types.h>\n\n${blobs}\n"
    "const moter_file ${NAME}[] = {\n${rows}    {}};\n"
    "const size_t ${NAME}_COUNT = ${count};\n")
