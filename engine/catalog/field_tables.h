#pragma once

#include "engine/catalog/field.h"
#include "engine/catalog/game_records.h"

namespace cuestack {

/// A record's scalar settings, in the order they are saved and shown. Names and lists are handled apart.
template <class Record>
Fields<Record> fieldsOf();

template <>
Fields<Clip> fieldsOf();
template <>
Fields<Cue> fieldsOf();
template <>
Fields<Bank> fieldsOf();
template <>
Fields<Track> fieldsOf();
template <>
Fields<Stack> fieldsOf();
template <>
Fields<Bus> fieldsOf();
template <>
Fields<Curve> fieldsOf();
template <>
Fields<Parameter> fieldsOf();
template <>
Fields<Send> fieldsOf();
template <>
Fields<Duck> fieldsOf();
template <>
Fields<Snapshot> fieldsOf();
template <>
Fields<SnapshotLevel> fieldsOf();
template <>
Fields<Score> fieldsOf();
template <>
Fields<ScoreStep> fieldsOf();
template <>
Fields<Trigger> fieldsOf();
template <>
Fields<Instrument> fieldsOf();
template <>
Fields<VoiceLimits> fieldsOf();
template <>
Fields<MediaLimits> fieldsOf();

/// What the two numbers of a curve's point may be.
struct PointFields {
    FieldInfo x;
    FieldInfo y; ///< Its default is the value that changes nothing.
};
const PointFields& falloffFields();
const PointFields& pointFieldsOf(CurveTarget target);

/// Front, back, centre, LFE, left and right. The defaults together leave both sides at 1.
std::span<const FieldInfo, 6> panWeightFields();

/// For a key that the table is known to hold.
template <class Record>
const Field<Record>& fieldOf(std::string_view key) {
    return *findField(fieldsOf<Record>(), key);
}

} // namespace cuestack
