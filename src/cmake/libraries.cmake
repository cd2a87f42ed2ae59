# libmoter and libmoter_gl, each shared and static, with their headers and the files that find them.
include(CMakePackageConfigHelpers)

set(system_libraries -lzip -ljansson -lmeshoptimizer -ldeflate -lcgif -lpthread -lm)

# Links the HOLDS layers into one object, with private copies of what they need from BORROWS.
# Hidden names are then made local, so that even the static library shows only moter_ symbols.
function(add_public_library name description)
    cmake_parse_arguments(PARSE_ARGV 2 library "" "REQUIRES" "HOLDS;BORROWS")
    set(object ${CMAKE_CURRENT_BINARY_DIR}/${name}.o)
    list(TRANSFORM library_HOLDS REPLACE ".+" "$<TARGET_OBJECTS:\\0>" OUTPUT_VARIABLE objects)
    list(TRANSFORM library_BORROWS REPLACE ".+" "$<TARGET_FILE:\\0>" OUTPUT_VARIABLE archives)
    add_custom_command(OUTPUT ${object} DEPENDS ${library_HOLDS} ${library_BORROWS}
        COMMAND ${CMAKE_LINKER} -r -o ${object} ${objects} --exclude-libs ALL ${archives}
        COMMAND ${CMAKE_OBJCOPY} --localize-hidden ${object}
        COMMAND_EXPAND_LISTS VERBATIM)

    add_library(${name} SHARED ${object})
    add_library(${name}_static STATIC ${object})
    add_dependencies(${name}_static ${name}) # one target at a time may make the object
    set_target_properties(${name} ${name}_static PROPERTIES OUTPUT_NAME ${name} LINKER_LANGUAGE C
        VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}
        INSTALL_RPATH $ORIGIN)
    target_link_options(${name} PRIVATE LINKER:--no-undefined)
    target_link_libraries(${name} PUBLIC ${library_REQUIRES} PRIVATE ${system_libraries})
    list(TRANSFORM library_REQUIRES APPEND _static OUTPUT_VARIABLE static_requires)
    target_link_libraries(${name}_static INTERFACE ${static_requires} ${system_libraries})
    install(TARGETS ${name} ${name}_static EXPORT moter
            INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})

    list(JOIN system_libraries " " private_libraries)
    file(RELATIVE_PATH headers ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
    configure_file(cmake/library.pc.in ${name}.pc @ONLY)
    install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${name}.pc
            DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

add_public_library(moter "Loads, plays and converts vertex-keyframe animation"
    HOLDS formats model image base BORROWS stb_image)
add_public_library(moter_gl "Draws vertex-keyframe animation with OpenGL 3.3" REQUIRES moter
    HOLDS render BORROWS model image base glad stb_truetype stb_image)

set(config_folder ${CMAKE_INSTALL_LIBDIR}/cmake/moter)
write_basic_package_version_file(moter-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/moter-config-version.cmake DESTINATION ${config_folder})
install(EXPORT moter NAMESPACE moter:: FILE moter-targets.cmake DESTINATION ${config_folder})
install(FILES cmake/moter-config.cmake DESTINATION ${config_folder})
install(DIRECTORY include/moter TYPE INCLUDE)
