# Finds the libraries that the engine uses, however the system describes them.

find_package(PkgConfig QUIET)

# cuestack_use(TARGET MODULE NAME [PACKAGE NAME TARGETS NAME...]) links a library privately. It takes the first of the
# TARGETS that the CMake package has, and otherwise the pkg-config module.
function(cuestack_use target)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "MODULE;PACKAGE" TARGETS)
    if(arg_PACKAGE)
        find_package(${arg_PACKAGE} QUIET)
    endif()
    foreach(candidate IN LISTS arg_TARGETS)
        if(TARGET ${candidate})
            target_link_libraries(${target} PRIVATE ${candidate})
            return()
        endif()
    endforeach()
    string(MAKE_C_IDENTIFIER cuestack_${arg_MODULE} found)
    if(PKG_CONFIG_FOUND)
        pkg_check_modules(${found} QUIET IMPORTED_TARGET ${arg_MODULE})
    endif()
    if(NOT TARGET PkgConfig::${found})
        message(FATAL_ERROR "Cuestack needs the library ${arg_MODULE}, which neither CMake nor pkg-config finds. "
                            "Install it, or add its folder to CMAKE_PREFIX_PATH.")
    endif()
    target_link_libraries(${target} PRIVATE PkgConfig::${found})
endfunction()

# cuestack_use_header(TARGET FILE [SUBFOLDER...]) finds a library that is headers alone.
function(cuestack_use_header target file)
    string(MAKE_C_IDENTIFIER cuestack_${file} folder)
    find_path(${folder} ${file} PATH_SUFFIXES ${ARGN} REQUIRED)
    target_include_directories(${target} SYSTEM PRIVATE ${${folder}})
endfunction()
