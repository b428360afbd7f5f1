# tools/check-package runs these against the installed library. Here they are built for their warnings, and for lint.
enable_language(C)
add_executable(nethack-stand-in nethack/game.c ${PROJECT_SOURCE_DIR}/engine/integrations/nethack/cuestack_sound.c)
target_include_directories(nethack-stand-in PRIVATE nethack)
target_compile_definitions(nethack-stand-in PRIVATE SND_LIB_CUESTACK SND_SOUNDEFFECTS_AUTOMAP)
target_link_libraries(nethack-stand-in PRIVATE Cuestack::cuestack $<$<PLATFORM_ID:Linux>:m>)
add_executable(exits-open exits_open.c)
target_link_libraries(exits-open PRIVATE Cuestack::cuestack)
add_executable(plays-aloud plays_aloud.c)
target_link_libraries(plays-aloud PRIVATE Cuestack::cuestack)
# Never linked here, where its functions would replace those of the system's libraries.
add_library(own-libraries OBJECT own_libraries.cpp)
target_link_libraries(own-libraries PRIVATE Cuestack::cuestack)
cuestack_warnings(own-libraries)
set_target_properties(nethack-stand-in exits-open plays-aloud PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
cuestack_warnings(nethack-stand-in)
cuestack_warnings(exits-open)
cuestack_warnings(plays-aloud)

# The game takes SND_LIB_INTEGRATED away again unless it knows the library, and then sends no trigger.
add_test(NAME package.nethack_refuses_a_silent_game
    COMMAND ${CMAKE_C_COMPILER} -E -DSND_LIB_INTEGRATED -DSND_SOUNDEFFECTS_AUTOMAP -I${CMAKE_CURRENT_SOURCE_DIR}/nethack
            -I${PROJECT_SOURCE_DIR}/engine/include ${PROJECT_SOURCE_DIR}/engine/integrations/nethack/cuestack_sound.c)
set_tests_properties(package.nethack_refuses_a_silent_game PROPERTIES PASS_REGULAR_EXPRESSION "The game would be silent")

# A sanitizer's library must be loaded before the program, which Mono does not do.
find_program(MCS_PROGRAM mcs)
find_program(MONO_PROGRAM mono)
if(MCS_PROGRAM AND MONO_PROGRAM AND CMAKE_SYSTEM_NAME STREQUAL Linux AND NOT CUESTACK_SANITIZE)
    add_test(NAME package.csharp_builds
        COMMAND ${MCS_PROGRAM} -warnaserror -nowarn:649 -out:freed_strings.exe ${CMAKE_CURRENT_SOURCE_DIR}/freed_strings.cs)
    add_test(NAME package.csharp_frees_its_strings
        COMMAND ${CMAKE_COMMAND} -E env LD_LIBRARY_PATH=$<TARGET_FILE_DIR:cuestack_library>
                ${MONO_PROGRAM} freed_strings.exe freed_strings)
    set_tests_properties(package.csharp_builds PROPERTIES FIXTURES_SETUP csharp)
    set_tests_properties(package.csharp_frees_its_strings PROPERTIES FIXTURES_REQUIRED csharp)
endif()
