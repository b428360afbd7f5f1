# The tests replay the targets with any compiler; only Clang can link them to libFuzzer.
add_library(fuzz_targets STATIC)
cuestack_sources(fuzz_targets targets)
target_link_libraries(fuzz_targets PUBLIC cuestack_models)

add_library(fuzz_driver OBJECT)
cuestack_sources(fuzz_driver driver)
target_link_libraries(fuzz_driver PUBLIC fuzz_targets)
if(CUESTACK_SANITIZE MATCHES fuzzer-no-link)
    add_executable(cuestack-fuzz)
    target_link_libraries(cuestack-fuzz PRIVATE fuzz_driver)
    target_link_options(cuestack-fuzz PRIVATE -fsanitize=fuzzer)
endif()
