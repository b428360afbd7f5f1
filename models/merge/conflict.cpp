#include "models/merge/conflict.h"

#include "engine/base/text.h"
#include "models/base/qt_text.h"
#include "models/edits/entry.h"

#include <QObject>
#include <QStringList>

namespace cuestack {
namespace {

std::string choiceKeyOf(const Conflict& conflict) {
    std::string key = conflict.setting;
    for (const std::optional<Json>* value : {&conflict.base, &conflict.mine, &conflict.theirs})
        key += '\n' + (*value ? writeJsonLine(**value) : "");
    return key;
}

std::string sentenceAbout(const Conflicts& conflicts) {
    std::vector<std::string> settings;
    for (const Conflict& conflict : conflicts) settings.push_back(conflict.setting);
    return "another program has also changed " + listedNames(settings);
}

QString plainText(const Json& value) {
    if (value.type == Json::Type::String) return toQt(value.text);
    if (value.type != Json::Type::Array && value.type != Json::Type::Object) return toQt(writeJsonLine(value));
    QStringList parts;
    for (const Json& item : value.items) {
        const QString text = item.items.empty() ? plainText(item) : '(' + plainText(item) + ')';
        parts += value.type == Json::Type::Object ? toQt(item.key) + ": " + text : text;
    }
    return parts.isEmpty() ? QObject::tr("empty") : parts.join(", ");
}

Json membersChanged(const Json& base, const Json& object) {
    Json changes = Json::object();
    for (const Json& member : object.items)
        if (const Json* old = base.find(member.key); !old || *old != member) changes.items.push_back(member);
    for (const Json& old : base.items)
        if (!object.find(old.key)) changes.add(old.key, Json::ofString(QObject::tr("not set").toStdString()));
    return changes;
}

} // namespace

QString Conflict::textOf(const std::optional<Json>& value) const {
    if (const std::optional<Value> plain = value ? toValue(*value) : std::nullopt; field && plain)
        return displayText(*field, *plain);
    if (field && !value) return QObject::tr("%1 (not set)").arg(displayText(*field, field->defaultValue));
    if (!value) return base ? QObject::tr("Deleted") : QObject::tr("Not there");
    if (&value == &base || !base || base->type != Json::Type::Object || value->type != Json::Type::Object)
        return plainText(*value);
    const Json changes = membersChanged(*base, *value);
    return changes.items.empty() ? QObject::tr("Kept") : QObject::tr("Changed (%1)").arg(plainText(changes));
}

void Choices::choose(const Conflict& conflict, Side side) {
    chosen_[choiceKeyOf(conflict)] = side;
}

std::optional<Side> Choices::find(const Conflict& conflict) const {
    const auto chosen = chosen_.empty() ? chosen_.end() : chosen_.find(choiceKeyOf(conflict));
    return chosen == chosen_.end() ? everywhere_ : chosen->second;
}

EditConflict::EditConflict(Conflicts unsettled)
    : std::runtime_error(sentenceAbout(unsettled)), conflicts(std::move(unsettled)) {}

Side ConflictResolver::resolve(Conflict conflict) {
    const std::optional<Side> side = choices_.find(conflict);
    if (!side) unsettled_.push_back(std::move(conflict));
    return side.value_or(Side::Mine);
}

} // namespace cuestack
