# A game in C that builds Cuestack from a git URL.
cmake_minimum_required(VERSION 3.22)
project(Game LANGUAGES C)

include(FetchContent)
FetchContent_Declare(Cuestack GIT_REPOSITORY ${CUESTACK_URL} GIT_TAG main)
FetchContent_MakeAvailable(Cuestack)

add_executable(game ${cuestack_SOURCE_DIR}/engine/integrations/examples/render_scenario.c)
target_link_libraries(game PRIVATE Cuestack::cuestack)
