add_executable(cuestack)
cuestack_sources(cuestack .)
target_link_libraries(cuestack PRIVATE cuestack_ui Qt6::Multimedia)
target_compile_definitions(cuestack PRIVATE CUESTACK_VERSION="${PROJECT_VERSION}")

# The editor looks for the demo, the templates and the manual in ../share/cuestack.
set(share ${PROJECT_BINARY_DIR}/share/cuestack)
add_custom_target(cuestack-share
    COMMAND ${CMAKE_COMMAND} -E rm -rf ${share}
    COMMAND ${CMAKE_COMMAND} -E copy_directory ${PROJECT_SOURCE_DIR}/resources/demo ${share}/demo
    COMMAND ${CMAKE_COMMAND} -E copy_directory ${PROJECT_SOURCE_DIR}/resources/templates ${share}/templates
    COMMAND ${CMAKE_COMMAND} -E copy_directory ${PROJECT_SOURCE_DIR}/docs ${share}/docs
    COMMENT "Copying the demo, the templates and the manual")
add_dependencies(cuestack cuestack-share)
