# Only the product is checked source by source.
set(CUESTACK_UNITY ON)

find_package(Qt6 6.4 REQUIRED COMPONENTS Core Test)
find_package(rapidcheck REQUIRED)

# `./run test quick` leaves these out. They play in real time, start sound servers or try the limits.
set(slow_suites
    alsa_output backends cli_output cli_play cli_proof engine_soak export_escape game_tabs jack_output killed_editor
    listening_window live_output main_job manual output_outage output_records output_recovery output_window past_limits
    project_keeper project_sync qml_menu record_take simulate_tab soak sound_servers templates wave_editing)
list(TRANSFORM slow_suites APPEND _test)

# One executable a layer, since linking dominates a small test's cost; one CTest entry a file.
function(cuestack_test_program layer)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "FROM;EXCEPT;LINKS")
    set(target ${layer}_tests)
    add_executable(${target})
    cuestack_sources(${target} ${arg_FROM} EXCEPT ${arg_EXCEPT})
    target_link_libraries(${target} PRIVATE test_support ${arg_LINKS})
    target_precompile_headers(${target} PRIVATE
        $<IF:$<STREQUAL:${layer},ui>,<QtWidgets/QtWidgets$<ANGLE-R>,<QtCore/QtCore$<ANGLE-R>>
        <QtTest/QTest> <filesystem> <span> <variant>)
    set_target_properties(${target} PROPERTIES AUTOMOC ON RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
    if(NOT MSVC)
        # Optimising test code triples its build time and checks nothing more.
        target_compile_options(${target} PRIVATE -O0)
    endif()
    get_target_property(files ${target} SOURCES)
    list(FILTER files INCLUDE REGEX "_test\\.cpp$")
    foreach(file IN LISTS files)
        get_filename_component(name ${file} NAME_WE)
        add_test(NAME ${layer}.${name} COMMAND ${target} ${name})
        set_tests_properties(${layer}.${name} PROPERTIES TIMEOUT 300 LABELS ${layer})
        if(name IN_LIST slow_suites)
            set_property(TEST ${layer}.${name} APPEND PROPERTY LABELS slow)
        endif()
        if(name MATCHES "soak|killed")
            # These can be told to last longer than CTest and Qt Test allow.
            set_tests_properties(${layer}.${name} PROPERTIES TIMEOUT 3600 ENVIRONMENT QTEST_FUNCTION_TIMEOUT=3600000)
        endif()
    endforeach()
endfunction()

add_library(test_support STATIC)
cuestack_sources(test_support support)
target_link_libraries(test_support PUBLIC cuestack_engine Qt6::Core Qt6::Test rapidcheck)
target_compile_definitions(test_support PUBLIC
    CUESTACK_SOURCE_DIR="${PROJECT_SOURCE_DIR}" CUESTACK_BIN_DIR="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")

cuestack_test_program(engine FROM engine EXCEPT engine/capi)
target_include_directories(engine_tests SYSTEM PRIVATE ${READERWRITERQUEUE_INCLUDE_DIR})
if(NOT CUESTACK_JACK)
    file(GLOB jack_sources engine/devices/jack_*.cpp)
    set_source_files_properties(${jack_sources} PROPERTIES HEADER_FILE_ONLY ON SKIP_AUTOMOC ON)
    set_tests_properties(engine.jack_output_test PROPERTIES DISABLED ON)
endif()
cuestack_test_program(library FROM engine/capi LINKS Cuestack::cuestack)
if(CUESTACK_PROGRAMS)
    add_subdirectory(fuzz)
    if(NOT APPLE)
        add_subdirectory(package)
    endif()
    add_library(random_edits STATIC)
    cuestack_sources(random_edits models/support)
    target_link_libraries(random_edits PUBLIC cuestack_models)
    cuestack_test_program(models FROM models app EXCEPT models/support LINKS cuestack_models fuzz_targets random_edits)
    add_dependencies(models_tests cuestack-cli)
    find_package(Qt6 6.4 REQUIRED COMPONENTS Quick)
    cuestack_test_program(ui FROM ui LINKS cuestack_ui random_edits Qt6::Quick)
    add_dependencies(ui_tests cuestack-cli cuestack-share)
    # The manual's examples are a Linux user's, who has installed the build.
    if(CUESTACK_INSTALL AND CMAKE_SYSTEM_NAME STREQUAL Linux AND NOT CUESTACK_SANITIZE)
        add_test(NAME manual.examples COMMAND ${PROJECT_SOURCE_DIR}/tools/with-null-audio
            ${CMAKE_CURRENT_SOURCE_DIR}/manual/check_manual.py ${PROJECT_BINARY_DIR})
        set_tests_properties(manual.examples PROPERTIES TIMEOUT 300 LABELS slow)
    endif()
endif()
