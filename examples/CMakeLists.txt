find_package(Qt6 6.4 REQUIRED COMPONENTS Quick)

add_executable(qml-menu)
cuestack_sources(qml-menu qml_menu)
target_link_libraries(qml-menu PRIVATE cuestack_models Qt6::Quick)
qt_add_resources(qml-menu menu PREFIX / BASE qml_menu FILES qml_menu/Menu.qml)

# They are built with the tests, for their warnings. They sleep through C11's threads.h, which macOS lacks.
if(CUESTACK_TESTS AND NOT APPLE)
    add_subdirectory(library)
    foreach(example play-cue render-scenario qt-host)
        cuestack_warnings(${example})
    endforeach()
endif()
