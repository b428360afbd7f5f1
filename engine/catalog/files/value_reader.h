#pragma once

#include "engine/catalog/records.h"
#include "engine/json/json_comments.h"

#include <functional>

namespace cuestack {

/// Reads the plain values of one file, and reports each wrong type or value at its line.
class ValueReader {
public:
    ValueReader(std::string fileName, Problems& problems) : fileName_(std::move(fileName)), problems_(problems) {}

    int errorCount() const { return errors_; }
    bool failed() const { return errors_ > 0; }
    void fail(const Json& at, const std::string& place, const std::string& message);
    bool expect(const Json& value, Json::Type type, const std::string& place);
    /// Checks a container's type, and that it holds at most `limit` of `what`.
    bool expectAtMost(const Json& value, Json::Type type, std::size_t limit, const char* what,
                      const std::string& place);
    /// The comments in this value that no record within it has taken.
    Comments takeComments(const Json& value) { return commentsIn(value, &commentsTaken_); }

protected:
    /// Why a setting cannot take this member, in the words for a file.
    static std::optional<std::string> refusalOf(const FieldInfo& field, const Json& member);
    static bool isName(const Json& value);

    /// They are known by address, so this is for when their JSON goes before the reader does.
    void forgetTakenComments() { commentsTaken_.clear(); }
    /// Empty when it is refused.
    std::string readName(const Json& value, const std::string& place);
    void noteRepair(const Json& at, const std::string& place, std::string message);
    std::string portablePath(const Json& at, const std::string& place, std::string path);
    std::vector<Point> readPoints(const Json& array, const PointFields& fields, const std::string& place);
    std::vector<double> readPanWeights(const Json& array, const std::string& place);
    std::vector<Json> readConditions(const Json& object, const std::string& place);
    /// Calls `visit(member, place)` for each member whose key is a usable name.
    void forEachNamed(const Json& object, const std::string& noun,
                      const std::function<void(const Json&, const std::string&)>& visit);

private:
    double readNumber(const Json& value, const FieldInfo& field, const std::string& place);

    std::string fileName_;
    Problems& problems_;
    int errors_ = 0;
    std::unordered_set<const Json*> commentsTaken_;
};

} // namespace cuestack
