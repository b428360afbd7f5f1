find_package(PkgConfig REQUIRED)
pkg_check_modules(FluidSynth REQUIRED IMPORTED_TARGET fluidsynth)
find_library(CSV_LIBRARY csv REQUIRED)

add_library(cuestack_models STATIC)
cuestack_sources(cuestack_models .)
target_link_libraries(cuestack_models PUBLIC cuestack_engine Qt6::Core Qt6::Concurrent Qt6::Gui Qt6::Qml
    PRIVATE PkgConfig::FluidSynth Qt6::Multimedia ${CSV_LIBRARY})
target_precompile_headers(cuestack_models PRIVATE <QtCore/QtCore> <filesystem> <span> <variant>)
set_target_properties(cuestack_models PROPERTIES AUTOMOC ON)
