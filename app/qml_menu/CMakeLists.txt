find_package(Qt6 6.4 REQUIRED COMPONENTS Quick)

add_executable(qml-menu)
cuestack_sources(qml-menu .)
target_link_libraries(qml-menu PRIVATE cuestack_models Qt6::Quick)
qt_add_resources(qml-menu menu PREFIX / FILES Menu.qml)
