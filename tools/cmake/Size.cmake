# Keeps the runtime small, where that costs the mixing nothing.

# cuestack_shrink(TARGET LEVEL PATH...) compiles sources with -Os or -Oz, in optimised builds. A path is a folder below
# engine/, or a source without its extension. Of two calls for one source, the later counts.
function(cuestack_shrink target level)
    if(MSVC)
        set(flag /O1)
    elseif(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 12)
        set(flag -Os)
    elseif(CMAKE_CXX_COMPILER_ID MATCHES Clang AND level STREQUAL s)
        # Even so, Clang would inline whatever is declared inline as freely as at -O2.
        set(flag -Os -mllvm -inlinehint-threshold=50)
    else()
        set(flag -O${level})
    endif()
    get_target_property(sources ${target} SOURCES)
    list(JOIN ARGN "|" paths)
    foreach(source IN LISTS sources)
        file(RELATIVE_PATH name ${PROJECT_SOURCE_DIR} ${source})
        if(name MATCHES "^engine/(${paths})(/.*)?\\.cpp$")
            # A source with options of its own would be compiled alone, so it joins a unit that has them.
            get_source_file_property(group ${source} UNITY_GROUP)
            if(group)
                set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group}_${level})
                set(source ${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${target}.dir/Unity/unity_${group}_${level}_cxx.cxx)
            endif()
            set_source_files_properties(${source} PROPERTIES COMPILE_OPTIONS "$<$<NOT:$<CONFIG:Debug>>:${flag}>")
        endif()
    endforeach()
endfunction()

# The link can then drop each function that nothing calls.
function(cuestack_drop_unused target)
    set_target_properties(${target} PROPERTIES CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
    if(APPLE)
        target_link_options(${target} PRIVATE LINKER:-dead_strip)
    elseif(NOT MSVC)
        target_compile_options(${target} PRIVATE -ffunction-sections -fdata-sections)
        target_link_options(${target} PRIVATE LINKER:--gc-sections)
    endif()
endfunction()
