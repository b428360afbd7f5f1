# Adds to cuestack_engine the folders of devices that this build has. The top folder needs no thread and no library.
#
#   live     the threads that keep a device open, and the back ends that a game registers
#   linux    PulseAudio and ALSA, whose libraries are loaded at run time
#   jack     JACK, which is linked, and so is never in the self-contained runtime
#   rtaudio  the sound systems of other platforms
#   none     in place of those three
cmake_dependent_option(CUESTACK_SOUND_SYSTEMS "Play through the system's devices" ON CUESTACK_THREADS OFF)
cmake_dependent_option(CUESTACK_JACK "Play through JACK" ON
    "CUESTACK_SOUND_SYSTEMS;CMAKE_SYSTEM_NAME STREQUAL Linux;NOT CUESTACK_RUNTIME" OFF)

# Copies one folder of headers into the build, so that a cross compiler sees no other header of this machine.
function(cuestack_borrow_headers folder header)
    find_path(${folder}_INCLUDE_DIR ${folder}/${header} PATHS /usr/include CMAKE_FIND_ROOT_PATH_BOTH REQUIRED)
    file(COPY ${${folder}_INCLUDE_DIR}/${folder} DESTINATION ${CMAKE_CURRENT_BINARY_DIR}/sound_systems)
    target_include_directories(cuestack_engine SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/sound_systems)
endfunction()

set(devices_left_out live linux jack rtaudio none)
if(CUESTACK_THREADS)
    list(REMOVE_ITEM devices_left_out live)
    if(NOT CUESTACK_SOUND_SYSTEMS)
        list(REMOVE_ITEM devices_left_out none)
    elseif(CMAKE_SYSTEM_NAME STREQUAL Linux)
        list(REMOVE_ITEM devices_left_out linux)
        cuestack_borrow_headers(pulse pulseaudio.h)
        cuestack_borrow_headers(alsa asoundlib.h)
        target_link_libraries(cuestack_engine PRIVATE ${CMAKE_DL_LIBS})
    else()
        list(REMOVE_ITEM devices_left_out rtaudio)
        cuestack_use(cuestack_engine MODULE rtaudio PACKAGE RtAudio TARGETS RtAudio::rtaudio)
    endif()
endif()
if(CUESTACK_JACK)
    list(REMOVE_ITEM devices_left_out jack)
    cuestack_use(cuestack_engine MODULE jack)
    target_compile_definitions(cuestack_engine PRIVATE CUESTACK_JACK)
endif()
list(TRANSFORM devices_left_out PREPEND ${CMAKE_CURRENT_LIST_DIR}/)
cuestack_sources(cuestack_engine ${CMAKE_CURRENT_LIST_DIR} EXCEPT ${devices_left_out})
