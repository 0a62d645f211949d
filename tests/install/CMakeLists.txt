cmake_minimum_required(VERSION 3.13)
project(server C)

find_package(tagperf 0.1 REQUIRED)
add_executable(server server.c)
target_link_libraries(server PRIVATE tagperf::tagperf)
