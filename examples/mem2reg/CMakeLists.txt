cmake_minimum_required(VERSION 3.16)
project(mem2reg LANGUAGES CXX)

find_package(miniopt REQUIRED)
miniopt_add_plugin(mem2reg mem2reg.cpp)
