cmake_minimum_required(VERSION 3.16)
project(mul_to_shift LANGUAGES CXX)

find_package(miniopt REQUIRED)
miniopt_add_plugin(mul_to_shift mul_to_shift.cpp)
