if(CUESTACK_STATIC)
    add_library(cuestack_library STATIC)
    target_compile_definitions(cuestack_library PUBLIC CUESTACK_STATIC)
else()
    # Shared, so that a game sees none of the libraries behind it and needs no C++ compiler.
    add_library(cuestack_library SHARED)
endif()
add_library(Cuestack::cuestack ALIAS cuestack_library)
cuestack_sources(cuestack_library .)
target_link_libraries(cuestack_library PRIVATE cuestack_engine)
target_compile_definitions(cuestack_library PRIVATE CUESTACK_BUILDING CUESTACK_VERSION="${PROJECT_VERSION}")
# The soname never changes, so the rest of the number must rise with every release.
math(EXPR release "100 * ${PROJECT_VERSION_MAJOR} + ${PROJECT_VERSION_MINOR}")
set_target_properties(cuestack_library PROPERTIES
    OUTPUT_NAME cuestack EXPORT_NAME cuestack VERSION 1.${release}.${PROJECT_VERSION_PATCH} SOVERSION 1
    LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib
    INTERFACE_INCLUDE_DIRECTORIES "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/engine/include>")
if(CUESTACK_RUNTIME)
    cuestack_drop_unused(cuestack_library)
    cuestack_shrink(cuestack_library s capi)
    cuestack_shrink(cuestack_library z
        "capi/(api_engine|api_loading|api_packs|catalog_file|game_catalog|game_files|runtime)")
endif()

# Only the C functions are exported.
if(APPLE)
    target_link_options(cuestack_library PRIVATE "LINKER:-exported_symbol,_cuestack_*")
elseif(WIN32)
    # The editor is cuestack.exe, and would share its .pdb and .ilk.
    set_target_properties(cuestack_library PROPERTIES PREFIX lib)
else()
    # A device's thread that hung may wake after dlclose.
    target_link_options(cuestack_library PRIVATE
        "LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map" "LINKER:-z,nodelete")
    set_target_properties(cuestack_library PROPERTIES LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
endif()
