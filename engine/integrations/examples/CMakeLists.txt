# Builds by itself against an installed Cuestack:  cmake -S . -B build && cmake --build build
cmake_minimum_required(VERSION 3.22)
project(CuestackExamples LANGUAGES C CXX)

if(NOT TARGET Cuestack::cuestack)
    find_package(Cuestack 0.1 REQUIRED)
endif()

add_executable(play-cue play_cue.c)
target_link_libraries(play-cue PRIVATE Cuestack::cuestack)

add_executable(render-scenario render_scenario.c)
target_link_libraries(render-scenario PRIVATE Cuestack::cuestack)

find_package(Qt6 6.4 QUIET COMPONENTS Multimedia)
if(TARGET Qt6::Multimedia)
    add_executable(qt-host qt_host.cpp)
    target_link_libraries(qt-host PRIVATE Cuestack::cuestack Qt6::Multimedia)
endif()
