cmake_minimum_required(VERSION 4.4)
project(plan_example LANGUAGES CXX)

find_package(plansat REQUIRED)
add_executable(plan_example main.cpp)
target_link_libraries(plan_example PRIVATE plansat::plansat)
