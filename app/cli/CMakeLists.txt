add_executable(cuestack-cli)
cuestack_sources(cuestack-cli .)
target_link_libraries(cuestack-cli PRIVATE cuestack_models Qt6::Multimedia)
target_compile_definitions(cuestack-cli PRIVATE CUESTACK_VERSION="${PROJECT_VERSION}")
