#pragma once

#include "engine/catalog/catalog.h"
#include "engine/catalog/field_tables.h"
#include "engine/json/json_comments.h"

namespace cuestack {

/// Turns the JSON of one file into records, and reports each wrong type or value at its line.
class RecordReader {
public:
    RecordReader(std::string fileName, Problems& problems) : fileName_(std::move(fileName)), problems_(problems) {}

    bool failed() const { return errors_ > 0; }
    void fail(const Json& at, const std::string& place, const std::string& message);
    bool expect(const Json& value, Json::Type type, const std::string& place);
    /// Checks a container's type, and that it holds at most `limit` of `what`.
    bool expectAtMost(const Json& value, Json::Type type, std::size_t limit, const char* what,
                      const std::string& place);

    /// The bank's own settings; the caller reads its `cues`, and then takes its comments.
    Bank readBank(const Json& object);
    void readCues(const Json& object, BankId bank, Catalog& catalog);
    void readStacks(const Json& object, Catalog& catalog);
    void readBuses(const Json& object, Catalog& catalog);
    void readParameters(const Json& object, Catalog& catalog);
    void readSnapshots(const Json& object, Catalog& catalog);
    /// Reads `scores`, `instruments` or `triggers`. False, with nothing read, for a member with another key.
    bool readGameRecords(const Json& member, Catalog& catalog);
    VoiceLimits readVoices(const Json& object);
    MediaLimits readMedia(const Json& object);
    std::string readPath(const Json& value, const std::string& place);
    /// The comments in this value that no record within it has taken.
    Comments takeComments(const Json& value) { return commentsIn(value, &commentsTaken_); }

private:
    static const char* typeName(Json::Type type);
    static std::optional<std::string> refusalOfName(const std::string& name);
    static bool nothingSpecial(const Json& /*member*/) { return false; }
    template <class Record, class Special>
    void readFields(const Json& object, Record& record, const std::string& place, const Special& special);
    template <class Visit>
    void forEachNamed(const Json& object, const std::string& kind, const Visit& visit);

    std::optional<std::string> readName(const Json& value, const std::string& place);
    std::string portablePath(const Json& at, const std::string& place, std::string path);
    std::optional<double> readNumber(const Json& value, const FieldInfo& field, const std::string& place);
    std::vector<std::string> readNames(const Json& array, std::size_t limit, const std::string& place);
    std::vector<Point> readPoints(const Json& array, const PointFields& fields, const std::string& place);
    std::vector<Curve> readCurves(const Json& array, const std::string& place);
    std::vector<double> readPanWeights(const Json& array, const std::string& place);
    /// False when the member is none of a cue's lists.
    bool readCueList(const Json& list, Cue& cue, const std::string& place);
    void readClips(const Json& array, Cue& cue, const std::string& place);
    /// A bus's sends or ducks, each of which names another bus.
    template <class Link>
    std::vector<Link> readBusLinks(const Json& array, std::size_t limit, const char* kind, const std::string& place);
    /// False when the member is none of a bus's lists.
    bool readBusList(const Json& list, Bus& bus, const std::string& place);
    std::vector<SnapshotLevel> readSnapshotLevels(const Json& object, const std::string& place);
    void readTracks(const Json& array, Stack& stack, const std::string& place);

    // game_record_reader.cpp
    ScoreStep readStep(const Json& item, const std::string& place);
    void readScores(const Json& object, Catalog& catalog);
    void readInstruments(const Json& object, Catalog& catalog);
    std::vector<Json> readConditions(const Json& object, const std::string& place);
    void readTriggers(const Json& array, Catalog& catalog);

    std::string fileName_;
    Problems& problems_;
    int errors_ = 0;
    std::unordered_set<const Json*> commentsTaken_;
};

} // namespace cuestack
