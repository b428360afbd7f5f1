/* A sound library for NetHack 3.7 and 5.0 that hands all six triggers to Cuestack.
 * docs/integration.md says how to add it to the game, and what the catalog is asked for. */
#include <cuestack/cuestack.h>

#include "hack.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

/* sndprocs.h takes this away, and empties every sound macro, unless it finds a library that it knows. */
#ifndef SND_LIB_INTEGRATED
#error                                                                                                                 \
    "The game would be silent. Define SND_LIB_CUESTACK, and add it to the #if above SND_LIB_INTEGRATED in sndprocs.h."
#endif
#ifndef SND_SOUNDEFFECTS_AUTOMAP
#error "Define SND_SOUNDEFFECTS_AUTOMAP: effects go by name, since their numbers shift between versions."
#endif

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* Open from init to exit. The game may send it commands of its own. */
cuestack_engine cuestackEngine;

/* For pline.c to call with each message, since no trigger of the game's carries them. */
void cuestackMessage(const char* line);

void cuestackMessage(const char* line) {
    cuestack_message(cuestackEngine, line, NULL, NULL);
}

static void openEngine(void) {
    cuestack_result result;

    cuestack_close(cuestackEngine);
    result = cuestack_open("sound/catalog.json", NULL,
                           CUESTACK_OPTIONS(cuestack_text("backend", "rtaudio"), cuestack_flag("watch", 1)),
                           &cuestackEngine);
    /* The handle is then null, and every trigger does nothing. */
    if (result.status != CUESTACK_OK) raw_printf("No sound: %.200s", result.message);
}

static void closeEngine(const char* reason) {
    (void)reason;
    cuestack_close(cuestackEngine);
}

/* The game does not check a user sound's volume. */
static int32_t percentOf(int32_t volume) {
    return volume < 0 ? 0 : volume > 100 ? 100 : volume;
}

static cuestack_option volumeOption(int32_t volume) {
    return cuestack_integer("volume_percent", percentOf(volume));
}

static void playAchievement(schar achievement, schar occasion, int32_t isRepeat) {
    static const char* const occasions[] = {
        [sa2_splashscreen] = "sa2_splashscreen", [sa2_newgame_nosplash] = "sa2_newgame_nosplash",
        [sa2_restoregame] = "sa2_restoregame",   [sa2_xplevelup] = "sa2_xplevelup",
        [sa2_xpleveldown] = "sa2_xpleveldown",
    };

    /* A rank is negated for a female hero. */
    if (achievement != 0)
        cuestack_achievement(
            cuestackEngine, "achievement",
            CUESTACK_OPTIONS(cuestack_integer("values.id", achievement < 0 ? -achievement : achievement),
                             cuestack_flag("values.repeat", isRepeat)),
            NULL);
    else if (occasion > 0 && (size_t)occasion < COUNT_OF(occasions))
        cuestack_achievement(cuestackEngine, occasions[occasion], NULL, NULL);
}

static void playEffect(char* description, int32_t effect, int32_t volume) {
    char name[128] = "";

    (void)description;
    if (effect > 0 && effect < number_of_se_entries &&
        get_sound_effect_filename(effect, name, sizeof name, sff_base_only))
        cuestack_event(cuestackEngine, name, CUESTACK_OPTIONS(volumeOption(volume)), NULL);
}

static const char* nameOfInstrument(int32_t instrument) {
    switch (instrument) {
    case ins_cello: return "cello";
    case ins_orchestral_harp: return "orchestral_harp";
    case ins_choir_aahs: return "choir_aahs";
    case ins_trumpet: return "trumpet";
    case ins_trombone: return "trombone";
    case ins_french_horn: return "french_horn";
    case ins_baritone_sax: return "baritone_sax";
    case ins_english_horn: return "english_horn";
    case ins_piccolo: return "piccolo";
    case ins_flute: return "flute";
    case ins_pan_flute: return "pan_flute";
    case ins_blown_bottle: return "blown_bottle";
    case ins_whistle: return "whistle";
    case ins_tinkle_bell: return "tinkle_bell";
    case ins_woodblock: return "woodblock";
    case ins_taiko_drum: return "taiko_drum";
    case ins_melodic_tom: return "melodic_tom";
    case ins_seashore: return "seashore";
    default: return NULL;
    }
}

static void playTune(int32_t instrument, const char* tune, int32_t volume) {
    char notes[257] = "";
    size_t count = 0;
    const int hasQueue = cuestack_plays_in(cuestackEngine, "tunes", NULL, NULL).status == CUESTACK_OK;

    /* The player types the tune, and the game passes over what is no note. */
    for (; tune && *tune && count + 1 < sizeof notes; ++tune)
        if (strchr("ABCDEFGabcdefg", *tune)) notes[count++] = *tune;
    cuestack_play_notes(cuestackEngine, nameOfInstrument(instrument), notes,
                        CUESTACK_OPTIONS(volumeOption(volume), cuestack_text("stack", hasQueue ? "tunes" : NULL)),
                        NULL);
}

static void playUserSound(char* path, int32_t volume, int32_t number) {
    char fromCatalog[512];
    const char* name = path;
    const char* at;

    (void)number;
    if (!path || !*path) return;
    for (at = path; *at; ++at)
        if (*at == '/' || *at == '\\') name = at + 1;
    /* A cue of the file's name comes first. With no options, this call only says whether there is one. */
    if (cuestack_set_cue(cuestackEngine, name, NULL).status != CUESTACK_OK) {
        const int isAbsolute = path[0] == '/' || path[0] == '\\' || path[1] == ':';
        snprintf(fromCatalog, sizeof fromCatalog, "%s%s", isAbsolute ? "" : "../", path);
        name = fromCatalog;
    }
    cuestack_play(cuestackEngine, name,
                  CUESTACK_OPTIONS(cuestack_number("gain_db", 20 * log10(percentOf(volume) / 100.0))), NULL);
}

/* In the order of sndprocs.h. The game's own manual has the first two the other way round. */
static void playAmbience(int32_t action, int32_t id, int32_t proximity) {
    char emitter[32];

    snprintf(emitter, sizeof emitter, "ambience %ld", (long)id);
    if (action == ambience_end)
        cuestack_set_emitter(cuestackEngine, emitter, NULL, NULL);
    else if (action == ambience_begin || action == ambience_update)
        cuestack_event(cuestackEngine, "ambience",
                       CUESTACK_OPTIONS(cuestack_text("emitter", emitter), cuestack_integer("values.id", id),
                                        cuestack_integer("distance", proximity < 0 ? 0 : proximity)),
                       NULL);
}

static const char* speakerOf(int32_t voice) {
    if (voice & voice_deity) return "deity";
    if (voice & voice_oracle) return "oracle";
    if (voice & voice_throne) return "throne";
    if (voice & voice_death) return "death";
    return voice & voice_talking_artifact ? "talking_artifact" : NULL;
}

static void speak(char* text, int32_t gender, int32_t tone, int32_t volume, int32_t voice) {
    const char* genderName = gender == MALE ? "male" : gender == FEMALE ? "female" : "neutral";

    (void)tone; /* The game defines none. */
    /* Some lines come with no voice set, and so with a volume of 0 until another line has set one. */
    cuestack_say(cuestackEngine, text,
                 CUESTACK_OPTIONS(volumeOption(volume > 0 ? volume : 100), cuestack_text("gender", genderName),
                                  cuestack_text("speaker", speakerOf(voice))),
                 NULL);
}

/* NOLINTNEXTLINE(readability-identifier-naming): the game's own pattern. */
struct sound_procs cuestack_procs = {
    SOUNDID(cuestack),
    SOUND_TRIGGER_USERSOUNDS | SOUND_TRIGGER_HEROMUSIC | SOUND_TRIGGER_ACHIEVEMENTS | SOUND_TRIGGER_SOUNDEFFECTS |
        SOUND_TRIGGER_AMBIENCE | SOUND_TRIGGER_VERBAL,
    openEngine,
    closeEngine,
    playAchievement,
    playEffect,
    playTune,
    playUserSound,
    playAmbience,
    speak,
};
