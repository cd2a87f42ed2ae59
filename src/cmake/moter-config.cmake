include(${CMAKE_CURRENT_LIST_DIR}/moter-targets.cmake)
