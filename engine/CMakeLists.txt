include(${PROJECT_SOURCE_DIR}/tools/cmake/Dependencies.cmake)

# The folders, files and patterns that this build leaves out.
set(left_out capi devices integrations)
if(CUESTACK_RUNTIME)
    list(APPEND left_out
        media/encoders
        media/extra_codecs
    )
endif()

add_library(cuestack_engine STATIC)
cuestack_sources(cuestack_engine . EXCEPT ${left_out})
target_include_directories(cuestack_engine PUBLIC include)
# In position-independent code GCC otherwise inlines no function that another library could replace.
target_compile_options(cuestack_engine PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>)
if(CUESTACK_RUNTIME OR NOT CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    # Where a processor can fuse a multiply and an add, the rounding would differ, and so could a decision.
    target_compile_options(cuestack_engine PUBLIC $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-ffp-contract=off>)
endif()
if(CUESTACK_RUNTIME)
    target_compile_definitions(cuestack_engine PUBLIC CUESTACK_RUNTIME)
endif()
if(CUESTACK_THREADS)
    find_package(Threads REQUIRED)
    target_link_libraries(cuestack_engine PUBLIC Threads::Threads)
else()
    target_compile_definitions(cuestack_engine PUBLIC CUESTACK_NO_THREADS)
endif()

# The core. A library that the runtime uses also needs a row in tools/runtime/libraries.py and tools/vcpkg/vcpkg.json.
cuestack_use(cuestack_engine MODULE fmt PACKAGE fmt TARGETS fmt::fmt)
cuestack_use(cuestack_engine MODULE nlohmann_json PACKAGE nlohmann_json TARGETS nlohmann_json::nlohmann_json)
cuestack_use(cuestack_engine MODULE libhwy PACKAGE hwy TARGETS hwy::hwy)
cuestack_use(cuestack_engine MODULE re2 PACKAGE re2 TARGETS re2::re2)
cuestack_use(cuestack_engine MODULE libutf8proc PACKAGE utf8proc TARGETS utf8proc::utf8proc)
cuestack_use_header(cuestack_engine readerwriterqueue.h readerwriterqueue)

# Codecs, and the container of a pack.
cuestack_use(cuestack_engine MODULE flac PACKAGE FLAC TARGETS FLAC::FLAC)
cuestack_use(cuestack_engine MODULE zlib PACKAGE ZLIB TARGETS ZLIB::ZLIB)
if(CMAKE_SYSTEM_NAME STREQUAL Linux AND NOT CUESTACK_RUNTIME)
    # A process has one library of each name, so a host's own Vorbis would decode in place of a shared one.
    pkg_check_modules(Vorbis REQUIRED vorbisfile vorbisenc vorbis ogg)
    foreach(part IN ITEMS vorbisfile vorbisenc vorbis ogg)
        find_library(${part}_ARCHIVE lib${part}.a HINTS ${Vorbis_LIBRARY_DIRS} REQUIRED)
        target_link_libraries(cuestack_engine PRIVATE ${${part}_ARCHIVE})
        # So that libsndfile keeps to the shared copy. One at a time, since mold 1.10 never finishes reading a list.
        target_link_options(cuestack_engine INTERFACE "LINKER:--exclude-libs=lib${part}.a")
    endforeach()
    target_include_directories(cuestack_engine SYSTEM PRIVATE ${Vorbis_INCLUDE_DIRS})
else()
    # Vorbis's CMake package stops the build when Ogg has none, as in conda-forge.
    find_package(Ogg QUIET)
    if(Ogg_FOUND)
        set(vorbis_package Vorbis)
    endif()
    cuestack_use(cuestack_engine MODULE vorbisfile PACKAGE ${vorbis_package} TARGETS Vorbis::vorbisfile)
    if(NOT CUESTACK_RUNTIME)
        cuestack_use(cuestack_engine MODULE vorbisenc PACKAGE ${vorbis_package} TARGETS Vorbis::vorbisenc)
    endif()
    cuestack_use(cuestack_engine MODULE vorbis PACKAGE ${vorbis_package} TARGETS Vorbis::vorbis)
    cuestack_use(cuestack_engine MODULE ogg PACKAGE Ogg TARGETS Ogg::ogg)
endif()
if(NOT CUESTACK_RUNTIME)
    cuestack_use(cuestack_engine MODULE libmpg123 PACKAGE mpg123 TARGETS MPG123::libmpg123)
    cuestack_use(cuestack_engine MODULE sndfile PACKAGE SndFile TARGETS SndFile::sndfile)
    cuestack_use(cuestack_engine MODULE taglib)
endif()

include(devices/Devices.cmake)

if(CUESTACK_RUNTIME)
    cuestack_drop_unused(cuestack_engine)
    # What touches every sample stays fast. What runs once for a call or a play is small, and the rest is smaller.
    cuestack_shrink(cuestack_engine s base commands "devices/(linux|live|rtaudio)" "playback/(api|control|renderer|rules)"
        "media/(chunk_files|eviction_list|loaders|media_cache|media_lease)")
    cuestack_shrink(cuestack_engine z json catalog packs scenario "commands/(cue_actions|sounds_asked_for)"
        "media/codecs/(chunk_notes|file_notes|files|loop_tags|not_audio|riff_chunks)"
        "playback/control/(action_maker|bank_list|media_watch|name_suggester|preloader|spec_maker)"
        "playback/control/(score|snapshot|stack)_directory" "playback/rules/(outage|stream_reloader)")
endif()

add_subdirectory(capi)
# The examples are built with the tests, for their warnings. They sleep through C11's threads.h, which macOS lacks.
if(CUESTACK_PROGRAMS AND CUESTACK_TESTS AND NOT APPLE)
    add_subdirectory(integrations/examples)
    foreach(example play-cue render-scenario qt-host)
        cuestack_warnings(${example})
    endforeach()
endif()
