find_package(Threads REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(Highway REQUIRED IMPORTED_TARGET libhwy)
pkg_check_modules(Mpg123 REQUIRED IMPORTED_TARGET libmpg123)
pkg_check_modules(Re2 REQUIRED IMPORTED_TARGET re2)
pkg_check_modules(RtAudio REQUIRED IMPORTED_TARGET rtaudio)
pkg_check_modules(SndFile REQUIRED IMPORTED_TARGET sndfile)
pkg_check_modules(Soxr REQUIRED IMPORTED_TARGET soxr)
pkg_check_modules(TagLib REQUIRED IMPORTED_TARGET taglib)
pkg_check_modules(Utf8proc REQUIRED IMPORTED_TARGET libutf8proc)
pkg_check_modules(VorbisEnc REQUIRED IMPORTED_TARGET vorbisenc vorbis ogg)
pkg_check_modules(VorbisFile REQUIRED IMPORTED_TARGET vorbisfile)
find_path(READERWRITERQUEUE_INCLUDE_DIR readerwriterqueue.h PATH_SUFFIXES readerwriterqueue REQUIRED)

add_library(cuestack_engine STATIC)
cuestack_sources(cuestack_engine .)
target_include_directories(cuestack_engine PUBLIC ${PROJECT_SOURCE_DIR}/include)
target_include_directories(cuestack_engine SYSTEM PRIVATE ${READERWRITERQUEUE_INCLUDE_DIR})
# In position-independent code GCC otherwise inlines no function that another library could replace.
target_compile_options(cuestack_engine PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>)
target_link_libraries(cuestack_engine
    PUBLIC Threads::Threads
    PRIVATE fmt::fmt nlohmann_json::nlohmann_json
            PkgConfig::Highway PkgConfig::Mpg123 PkgConfig::Re2 PkgConfig::RtAudio PkgConfig::SndFile
            PkgConfig::Soxr PkgConfig::TagLib PkgConfig::Utf8proc PkgConfig::VorbisEnc PkgConfig::VorbisFile)
