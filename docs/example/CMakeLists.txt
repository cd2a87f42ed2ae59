cmake_minimum_required(VERSION 4.4)
project(game C)

find_package(moter 0.1 REQUIRED)
find_package(glfw3 REQUIRED)
find_package(OpenGL REQUIRED)

# The game also includes the headers of cglm, for its own maths.
add_executable(game game.c)
target_link_libraries(game PRIVATE moter::moter_gl glfw OpenGL::GL m)
target_compile_features(game PRIVATE c_std_23)
