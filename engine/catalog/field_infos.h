#pragma once

#include "engine/catalog/field_tables.h"

/// Short ways to describe the usual kinds of setting, for the field tables.
namespace cuestack::infos {

inline constexpr double maxFrame = 1e12;
inline constexpr double maxTimeMs = 600'000;
inline constexpr double maxCount = 1'000'000;
inline constexpr double maxPriority = 1'000'000;

inline FieldInfo gainInfo(const char* help) {
    return {
        .key = "gain_db", .label = "Gain", .help = help, .unit = Unit::Decibels, .min = silenceDb, .max = maxGainDb};
}

inline FieldInfo cutInfo(const char* key, const char* label, const char* help, const char* unsetLabel) {
    return {key, label, help, "", FieldType::Integer, Unit::Frames, 0, maxFrame, unsetLabel};
}

inline FieldInfo pitchInfo(const char* help) {
    return {"pitch_st", "Pitch", help, "", FieldType::Number, Unit::Semitones, -maxPitchSt, maxPitchSt};
}

inline FieldInfo timeInfo(const char* key, const char* label, const char* help, const char* group = "",
                          const char* unsetLabel = nullptr) {
    return {key, label, help, group, FieldType::Number, Unit::Milliseconds, 0, maxTimeMs, unsetLabel};
}

inline FieldInfo flagInfo(const char* key, const char* label, const char* help, const char* group = "",
                          const char* unsetLabel = nullptr) {
    return {
        .key = key, .label = label, .help = help, .group = group, .type = FieldType::Flag, .unsetLabel = unsetLabel};
}

inline FieldInfo limitInfo(const char* key, const char* label, const char* help, const char* group) {
    return {key, label, help, group, FieldType::Integer, Unit::None, 0, maxCount, "no limit"};
}

inline FieldInfo choiceInfo(const char* key, const char* label, const char* help, const char* group,
                            std::span<const Choice> choices) {
    return {.key = key, .label = label, .help = help, .group = group, .type = FieldType::Choice, .choices = choices};
}

inline FieldInfo valueInfo(const char* key, const char* label, const char* help) {
    return {.key = key, .label = label, .help = help, .min = -maxMagnitude, .max = maxMagnitude};
}

inline FieldInfo numberInfo(const char* key, const char* label, const char* help, const char* group, Unit unit,
                            double min, double max, const char* unsetLabel = nullptr) {
    return {key, label, help, group, FieldType::Number, unit, min, max, unsetLabel};
}

inline FieldInfo cacheInfo(const char* key, const char* label, const char* help, double min, double max) {
    return {key, label, help, "Memory", FieldType::Integer, Unit::None, min, max};
}

inline FieldInfo cutoffInfo(const char* key, const char* label, const char* help, const char* group) {
    return numberInfo(key, label, help, group, Unit::Hertz, 10, openLowpassHz, "off");
}

inline FieldInfo busInfo(const char* help) {
    return {.key = "bus", .label = "Bus", .help = help, .type = FieldType::BusName};
}

/// A cue has no queue of its own to wait in.
inline std::span<const Choice> cueWhenFullChoices() {
    return choicesOf(WhenFull{}).first(static_cast<std::size_t>(WhenFull::Wait));
}

inline FieldInfo priorityInfo(const char* help, const char* unsetLabel) {
    return {"priority", "Priority", help, "", FieldType::Integer, Unit::None, -maxPriority, maxPriority, unsetLabel};
}

inline FieldInfo nameInfo(const char* key, const char* label, const char* help, const char* group, FieldType type,
                          const char* unsetLabel = "none") {
    return {.key = key, .label = label, .help = help, .group = group, .type = type, .unsetLabel = unsetLabel};
}

inline FieldInfo onceFree(FieldInfo info) {
    info.wasOnceFree = true;
    return info;
}

} // namespace cuestack::infos
