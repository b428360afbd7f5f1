find_package(Threads REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(Highway REQUIRED IMPORTED_TARGET libhwy)
pkg_check_modules(Mpg123 REQUIRED IMPORTED_TARGET libmpg123)
pkg_check_modules(Re2 REQUIRED IMPORTED_TARGET re2)
pkg_check_modules(RtAudio REQUIRED IMPORTED_TARGET rtaudio)
pkg_check_modules(SndFile REQUIRED IMPORTED_TARGET sndfile)
pkg_check_modules(TagLib REQUIRED IMPORTED_TARGET taglib)
pkg_check_modules(Utf8proc REQUIRED IMPORTED_TARGET libutf8proc)
pkg_check_modules(VorbisEnc REQUIRED IMPORTED_TARGET vorbisenc vorbis ogg)
pkg_check_modules(VorbisFile REQUIRED IMPORTED_TARGET vorbisfile)
# soxr installs no pkg-config file on Windows.
find_path(SOXR_INCLUDE_DIR soxr.h REQUIRED)
find_library(SOXR_LIBRARY soxr REQUIRED)
find_path(READERWRITERQUEUE_INCLUDE_DIR readerwriterqueue.h PATH_SUFFIXES readerwriterqueue REQUIRED)

add_library(cuestack_engine STATIC)
cuestack_sources(cuestack_engine . EXCEPT capi integrations)
target_include_directories(cuestack_engine PUBLIC include)
target_include_directories(cuestack_engine SYSTEM PRIVATE ${READERWRITERQUEUE_INCLUDE_DIR} ${SOXR_INCLUDE_DIR})
# In position-independent code GCC otherwise inlines no function that another library could replace.
target_compile_options(cuestack_engine PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>)
target_link_libraries(cuestack_engine
    PUBLIC Threads::Threads
    PRIVATE fmt::fmt nlohmann_json::nlohmann_json
            PkgConfig::Highway PkgConfig::Mpg123 PkgConfig::Re2 PkgConfig::RtAudio PkgConfig::SndFile
            ${SOXR_LIBRARY} PkgConfig::TagLib PkgConfig::Utf8proc)

if(CMAKE_SYSTEM_NAME STREQUAL Linux)
    # A process has one library of each name, so a host's own Vorbis would decode in place of a shared one.
    foreach(part IN ITEMS vorbisfile vorbisenc vorbis ogg)
        find_library(${part}_ARCHIVE lib${part}.a HINTS ${VorbisFile_LIBRARY_DIRS} REQUIRED)
        target_link_libraries(cuestack_engine PRIVATE ${${part}_ARCHIVE})
        # So that libsndfile keeps to the shared copy. One at a time, since mold 1.10 never finishes reading a list.
        target_link_options(cuestack_engine INTERFACE "LINKER:--exclude-libs=lib${part}.a")
    endforeach()
    target_include_directories(cuestack_engine SYSTEM PRIVATE ${VorbisEnc_INCLUDE_DIRS} ${VorbisFile_INCLUDE_DIRS})

    pkg_check_modules(Pulse REQUIRED IMPORTED_TARGET libpulse)
    target_link_libraries(cuestack_engine PRIVATE PkgConfig::Pulse)
    target_compile_definitions(cuestack_engine PRIVATE CUESTACK_PULSE)
    option(CUESTACK_JACK "Play through JACK" ON)
    if(CUESTACK_JACK)
        pkg_check_modules(Jack REQUIRED IMPORTED_TARGET jack)
        target_link_libraries(cuestack_engine PRIVATE PkgConfig::Jack)
        target_compile_definitions(cuestack_engine PRIVATE CUESTACK_JACK)
    endif()
else()
    target_link_libraries(cuestack_engine PRIVATE PkgConfig::VorbisEnc PkgConfig::VorbisFile)
endif()

add_subdirectory(capi)
# The examples are built with the tests, for their warnings. They sleep through C11's threads.h, which macOS lacks.
if(CUESTACK_PROGRAMS AND CUESTACK_TESTS AND NOT APPLE)
    add_subdirectory(integrations/examples)
    foreach(example play-cue render-scenario qt-host)
        cuestack_warnings(${example})
    endforeach()
endif()
