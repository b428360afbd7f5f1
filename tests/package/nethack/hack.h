/* A stand-in for NetHack's headers: the names and values that the adapter uses, and no more. */
#pragma once

/* NOLINTBEGIN(readability-identifier-naming) */
#include <stddef.h>
#include <stdint.h>

#ifdef SND_LIB_CUESTACK
#define SND_LIB_INTEGRATED
#else
#undef SND_LIB_INTEGRATED
#endif

typedef signed char schar;

enum { MALE, FEMALE };
enum soundlib_ids { soundlib_nosound, soundlib_cuestack };
enum { ambience_begin = 1, ambience_end, ambience_update };
enum { sa2_splashscreen = 1, sa2_newgame_nosplash, sa2_restoregame, sa2_xplevelup, sa2_xpleveldown };
enum {
    voice_talking_artifact = 0x02,
    voice_deity = 0x04,
    voice_oracle = 0x08,
    voice_throne = 0x10,
    voice_death = 0x20
};
enum { sff_base_only = 1 };
enum { se_door_open = 67, number_of_se_entries = 198 };
enum {
    ins_cello = 43,
    ins_orchestral_harp = 47,
    ins_choir_aahs = 53,
    ins_trumpet = 57,
    ins_trombone = 58,
    ins_french_horn = 61,
    ins_baritone_sax = 68,
    ins_english_horn = 70,
    ins_piccolo = 73,
    ins_flute = 74,
    ins_pan_flute = 76,
    ins_blown_bottle = 77,
    ins_whistle = 79,
    ins_tinkle_bell = 113,
    ins_woodblock = 116,
    ins_taiko_drum = 117,
    ins_melodic_tom = 118,
    ins_seashore = 123
};
enum {
    SOUND_TRIGGER_USERSOUNDS = 0x01,
    SOUND_TRIGGER_HEROMUSIC = 0x02,
    SOUND_TRIGGER_ACHIEVEMENTS = 0x04,
    SOUND_TRIGGER_SOUNDEFFECTS = 0x08,
    SOUND_TRIGGER_AMBIENCE = 0x10,
    SOUND_TRIGGER_VERBAL = 0x20
};

#define SOUNDID(name) #name, soundlib_##name

struct sound_procs {
    const char* soundname;
    enum soundlib_ids soundlib_id;
    unsigned long sound_triggers;
    void (*sound_init_nhsound)(void);
    void (*sound_exit_nhsound)(const char*);
    void (*sound_achievement)(schar, schar, int32_t);
    void (*sound_soundeffect)(char*, int32_t, int32_t);
    void (*sound_hero_playnotes)(int32_t, const char*, int32_t);
    void (*sound_play_usersound)(char*, int32_t, int32_t);
    void (*sound_ambience)(int32_t, int32_t, int32_t);
    void (*sound_verbal)(char*, int32_t, int32_t, int32_t, int32_t);
};

extern struct sound_procs cuestack_procs;

char* get_sound_effect_filename(int32_t effect, char* name, size_t bytes, int32_t form);
void raw_printf(const char* format, ...);
/* NOLINTEND(readability-identifier-naming) */
