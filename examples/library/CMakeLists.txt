cmake_minimum_required(VERSION 3.16)
project(course LANGUAGES CXX)

find_package(miniopt REQUIRED)
add_executable(course course.cpp)
target_link_libraries(course PRIVATE miniopt::miniopt)
