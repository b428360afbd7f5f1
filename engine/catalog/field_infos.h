#pragma once

#include "engine/catalog/records.h"

#include <memory>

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
    return {.key = "bus", .label = "Bus", .help = help};
}

/// A cue has no queue of its own to wait in.
inline std::span<const Choice> cueWhenFullChoices() {
    return choicesOf(WhenFull{}).first(static_cast<std::size_t>(WhenFull::Wait));
}

inline FieldInfo priorityInfo(const char* help, const char* unsetLabel) {
    return {"priority", "Priority", help, "", FieldType::Integer, Unit::None, -maxPriority, maxPriority, unsetLabel};
}

inline FieldInfo textInfo(const char* key, const char* label, const char* help, const char* group,
                          const char* unsetLabel = "none") {
    return {
        .key = key, .label = label, .help = help, .group = group, .type = FieldType::Text, .unsetLabel = unsetLabel};
}

/// For one of the schema's references that may be "none".
inline FieldInfo referenceInfo(const char* key, const char* label, const char* help, const char* group) {
    return {.key = key, .label = label, .help = help, .group = group, .unsetLabel = "none"};
}

inline FieldInfo savedAs(Saved saved, FieldInfo info) {
    info.saved = saved;
    return info;
}

inline FieldInfo startingAt(double value, FieldInfo info) {
    info.startingValue = value;
    return info;
}

inline FieldInfo outsideInspector(FieldInfo info) {
    info.isInInspector = false;
    return info;
}

/// Gives each field its bit, and each that the schema lists as a reference its type and target. One that is described
/// as text stays so, as a track's target does. The table is never freed, since threads may outlive `main`.
template <class Record, std::size_t Count>
Fields<Record> fieldTable(Field<Record> (&&fields)[Count]) {
    static_assert(
        [] {
            bool fits = Count <= aliasesBit;
            forEachList<Record>(
                [&](const ListInfo& list) { fits = fits && Count <= static_cast<std::size_t>(list.bit); });
            return fits;
        }(),
        "SetDefaults needs more bits");
    const std::span table(std::allocator<Field<Record>>().allocate(Count), Count);
    std::uninitialized_copy_n(std::begin(fields), Count, table.data());
    for (std::size_t index = 0; index < Count; ++index) {
        Field<Record>& field = table[index];
        field.bit = static_cast<int>(index);
        forEachReference<Record>([&]<class Row>(const Row& reference) {
            if (field.key != std::string_view(reference.key) || field.type == FieldType::Text) return;
            field.type = FieldType::Reference;
            field.target = &kindOf<typename Row::Target>;
        });
    }
    return table;
}

} // namespace cuestack::infos
