set(manual ${CMAKE_CURRENT_BINARY_DIR}/moter.1.gz)
add_custom_command(OUTPUT ${manual} DEPENDS moter_program manual.sh VERBATIM
    COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/manual.sh $<TARGET_FILE:moter_program> ${manual})
add_custom_target(manual ALL DEPENDS ${manual})

set(share ${CMAKE_INSTALL_DATADIR})
install(TARGETS moter_program)
install(FILES ${manual} DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES completion.bash RENAME moter DESTINATION ${share}/bash-completion/completions)
install(FILES moter.desktop DESTINATION ${share}/applications)
install(FILES moter.xml DESTINATION ${share}/mime/packages)
install(FILES moter.thumbnailer DESTINATION ${share}/thumbnailers)
install(FILES ../icon.svg RENAME moter.svg DESTINATION ${share}/icons/hicolor/scalable/apps)
install(DIRECTORY ../scene/ DESTINATION ${share}/moter)
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE RENAME copyright TYPE DOC)
install(FILES ${PROJECT_SOURCE_DIR}/third_party/README.md RENAME third-party.md TYPE DOC)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs/ TYPE DOC)

install(FILES ${PROJECT_SOURCE_DIR}/third_party/LibreQuake.txt
        DESTINATION ${CMAKE_INSTALL_DOCDIR}/notices)
# What is compiled into moter travels with the notice that the system keeps for it.
foreach(package fonts-dejavu-core libcglm-dev libstb-dev python3-glad)
    file(REAL_PATH /usr/share/doc/${package}/copyright notice)
    install(FILES ${notice} RENAME ${package} DESTINATION ${CMAKE_INSTALL_DOCDIR}/notices OPTIONAL)
endforeach()

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The moter authors")
set(CPACK_PACKAGE_DESCRIPTION "Plays, draws and converts MD2, MD3, MDL, glTF, OBJ and MESH3DANIMX models.
Includes libmoter and libmoter_gl, with their headers, for use in games.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# These are loaded while moter runs, where dpkg-shlibdeps cannot see them.
set(CPACK_DEBIAN_PACKAGE_DEPENDS
    "libglfw3 (>= 3.3), libgl1, libgl1-mesa-dri, libopenal1, libsndfile1")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS ffmpeg)
set(CPACK_OUTPUT_CONFIG_FILE ${PROJECT_BINARY_DIR}/CPackConfig.cmake)
include(CPack)
