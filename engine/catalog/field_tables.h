#pragma once

#include "engine/catalog/field.h"
#include "engine/catalog/records.h"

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
Fields<VoiceLimits> fieldsOf();

/// For a key that the table is known to hold.
template <class Record>
const Field<Record>& fieldOf(std::string_view key) {
    return *findField(fieldsOf<Record>(), key);
}

} // namespace cuestack
