add_library(cuestack_ui STATIC)
cuestack_sources(cuestack_ui .)
target_link_libraries(cuestack_ui PUBLIC cuestack_models Qt6::Widgets PRIVATE Qt6::Svg Qt6::Multimedia)
target_precompile_headers(cuestack_ui PRIVATE <QtWidgets/QtWidgets> <filesystem> <span> <variant>)
set_target_properties(cuestack_ui PROPERTIES AUTOMOC ON)

file(GLOB icons CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/icons/*.svg)
qt_add_resources(cuestack_ui resources PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources
    FILES ${icons} ${PROJECT_SOURCE_DIR}/resources/theme.qss)
if(NOT MSVC)
    # Widgets spend their time inside Qt, and -O1 builds them in two thirds of the time.
    target_compile_options(cuestack_ui PRIVATE $<$<CONFIG:Release>:-O1>)
    # At that level GCC 12 takes an empty std::optional for an uninitialised one.
    target_compile_options(cuestack_ui PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
endif()
