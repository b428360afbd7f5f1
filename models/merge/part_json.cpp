#include "models/merge/part_json.h"

#include "engine/base/text.h"
#include "engine/json/json_comments.h"

#include <algorithm>

namespace cuestack {
namespace {

void addSoundClues(const Json& part, const std::string& depth, std::set<std::string>& clues) {
    if (part.type == Json::Type::String) clues.insert(depth + foldCase(part.text));
    for (const Json& member : part.items) {
        if (member.key == "cue") addSoundClues(member, depth, clues);
        for (const Json& item : member.items) {
            if (member.key == "parts") addSoundClues(item, depth + '\n', clues);
            if (member.key == "clips")
                clues.insert(depth + '\t' + (item.find("file") ? *item.find("file") : item).text);
        }
    }
}

Json settingsOfPart(const Json& part) {
    Json settings = withoutComments(part);
    std::erase_if(settings.items, [](const Json& member) { return std::ranges::count(soundKeys, member.key) > 0; });
    return settings;
}

} // namespace

std::string_view soundKeyOf(const Json& part) {
    for (const std::string_view key : soundKeys)
        if (const Json* member = part.find(key); member && (!member->items.empty() || !member->text.empty()))
            return key;
    return {};
}

std::set<std::string> cluesOfPart(const Json& part) {
    std::set<std::string> clues;
    addSoundClues(part, {}, clues);
    if (const Json* when = part.find("when"))
        for (const Json& label : when->items) clues.insert('\r' + foldCase(label.text));
    return clues;
}

bool isAnotherPart(const Json& base, const Json& side) {
    const std::set<std::string> clues = cluesOfPart(base);
    if (clues.empty() ||
        std::ranges::any_of(cluesOfPart(side), [&](const std::string& clue) { return clues.contains(clue); }))
        return false;
    return soundKeyOf(base) == "parts" || soundKeyOf(side) == "parts" || settingsOfPart(base) != settingsOfPart(side);
}

} // namespace cuestack
