# Only the product is checked source by source.
set(CUESTACK_UNITY ON)

find_package(benchmark REQUIRED)
find_package(Qt6 6.4 REQUIRED COMPONENTS Test)
find_package(PkgConfig REQUIRED)
pkg_check_modules(SndFile REQUIRED IMPORTED_TARGET sndfile)
pkg_check_modules(OpenAL REQUIRED IMPORTED_TARGET openal)

add_executable(cuestack-bench)
cuestack_sources(cuestack-bench .)
target_compile_definitions(cuestack-bench PRIVATE CUESTACK_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(cuestack-bench PRIVATE
    cuestack_ui Cuestack::cuestack Qt6::Test benchmark::benchmark PkgConfig::OpenAL PkgConfig::SndFile)
