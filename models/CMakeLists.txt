find_package(PkgConfig REQUIRED)
pkg_check_modules(FluidSynth REQUIRED IMPORTED_TARGET fluidsynth)
pkg_check_modules(Ebur128 REQUIRED IMPORTED_TARGET libebur128)
pkg_check_modules(Ogg REQUIRED IMPORTED_TARGET ogg)
pkg_check_modules(Flac REQUIRED IMPORTED_TARGET flac)
pkg_check_modules(Minizip REQUIRED IMPORTED_TARGET minizip zlib)
# Only the headers: the libraries are loaded when a file first needs them.
pkg_check_modules(Ffmpeg REQUIRED libavformat>=59.27 libavcodec libavutil libswresample)
find_library(CSV_LIBRARY csv REQUIRED)

add_library(cuestack_models STATIC)
cuestack_sources(cuestack_models .)
target_link_libraries(cuestack_models PUBLIC cuestack_engine Qt6::Core Qt6::Gui Qt6::Qml
    PRIVATE PkgConfig::Ebur128 PkgConfig::Flac PkgConfig::FluidSynth PkgConfig::Minizip PkgConfig::Ogg ${CSV_LIBRARY})
target_include_directories(cuestack_models SYSTEM PRIVATE ${READERWRITERQUEUE_INCLUDE_DIR} ${Ffmpeg_INCLUDE_DIRS})
target_precompile_headers(cuestack_models PRIVATE <QtCore/QtCore> <filesystem> <span> <variant>)
set_target_properties(cuestack_models PROPERTIES AUTOMOC ON)
