# Settings that every target of the project shares.

find_program(CCACHE_PROGRAM ccache)
if(CCACHE_PROGRAM AND NOT CMAKE_CXX_COMPILER_LAUNCHER AND NOT MSVC)
    # Without this sloppiness ccache refuses every file that uses a precompiled header.
    set(CMAKE_CXX_COMPILER_LAUNCHER
        ${CMAKE_COMMAND} -E env CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime
        ${CCACHE_PROGRAM})
endif()

# Most of a file's build time goes on headers and their templates, so each folder is compiled as one unit.
function(cuestack_join_folders target)
    get_target_property(sources ${target} SOURCES)
    list(FILTER sources INCLUDE REGEX "\\.cpp$")
    foreach(source IN LISTS sources)
        # Highway's sources include themselves once an instruction set.
        file(STRINGS ${source} includes_itself REGEX "hwy/foreach_target\\.h")
        if(NOT includes_itself)
            file(RELATIVE_PATH folder ${PROJECT_SOURCE_DIR} ${source})
            cmake_path(GET folder PARENT_PATH folder)
            string(MAKE_C_IDENTIFIER ${folder} group)
            set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
        endif()
    endforeach()
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
    # GCC takes a joined source for a header, where a member of a file-local type would be a fault.
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
endfunction()

function(cuestack_warnings target)
    if(MSVC)
        target_compile_options(${target} PRIVATE /W4 /utf-8)
    else()
        # Designated initialisers leave members at their defaults on purpose.
        target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wno-missing-field-initializers)
    endif()
    set_target_properties(${target} PROPERTIES COMPILE_WARNING_AS_ERROR ${CUESTACK_WERROR})
endfunction()

# cuestack_sources(TARGET FOLDER... [EXCEPT PATH...]) adds every source below the folders, with the project's warnings.
# A path to leave out is a folder, a file or a pattern.
function(cuestack_sources target)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" EXCEPT)
    foreach(folder IN LISTS arg_UNPARSED_ARGUMENTS)
        get_filename_component(folder ${folder} ABSOLUTE)
        file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.h)
        foreach(left_out IN LISTS arg_EXCEPT)
            file(GLOB_RECURSE others ${left_out} ${left_out}/*)
            list(REMOVE_ITEM sources ${others})
        endforeach()
        target_sources(${target} PRIVATE ${sources})
    endforeach()
    if(CUESTACK_UNITY)
        cuestack_join_folders(${target})
    endif()
    # Under Ninja, moc otherwise misses a file that joins the target later, or that is older than its last run.
    get_target_property(sources ${target} SOURCES)
    set(listing ${CMAKE_CURRENT_BINARY_DIR}/${target}_sources.txt)
    file(CONFIGURE OUTPUT ${listing} CONTENT "${sources}")
    set_property(TARGET ${target} APPEND PROPERTY AUTOGEN_TARGET_DEPENDS ${sources} ${listing})
    target_include_directories(${target} PUBLIC ${PROJECT_SOURCE_DIR})
    cuestack_warnings(${target})
endfunction()
