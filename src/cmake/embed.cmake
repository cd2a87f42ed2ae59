# Run with -P. Writes OUTPUT, a C file in which the table NAME holds FILES, named from ROOT.
# The assembler reads the bytes, which is far quicker than compiling them as numbers.
set(index 0)
foreach(file ${FILES})
    file(SIZE ${file} size)
    file(RELATIVE_PATH path ${ROOT} ${file})
    set(symbol ${NAME}_${index})
    string(APPEND blobs "extern const uint8_t ${symbol}[] __attribute__((visibility(\"hidden\")));\n"
        "__asm__(\".pushsection .rodata; .balign 16; ${symbol}:\"\n"
        "        \".incbin \\\"${file}\\\"; .byte 0; .popsection\");\n")
    string(APPEND rows "    {\"${path}\", {${symbol}, ${size}}},\n")
    math(EXPR index "${index} + 1")
endforeach()
file(WRITE ${OUTPUT} "#include <moter/types.h>\n\n${blobs}\n"
    "const moter_file ${NAME}[] = {\n${rows}    {0}};\n"
    "const size_t ${NAME}_COUNT = ${index};\n")
