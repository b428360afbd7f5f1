#include "models/labels/label_edits.h"

#include "models/base/qt_text.h"
#include "models/edits/name_edits.h"
#include "models/merge/label_uses.h"

namespace cuestack {
namespace {

bool editLabels(Document& document, ParameterId id, const QString& undoText,
                const std::function<void(Parameter&)>& change) {
    return document.editContent(undoText, [&](Content& draft) {
        const Parameter before = draft.catalog.parameters[id];
        draft.catalog.parameters.update(id, change);
        followLabels(draft, document.names(), id, before);
    });
}

/// `own` is the place of the label that it replaces.
std::string freeLabel(const Parameter& parameter, const QString& typed, std::optional<std::size_t> own = {}) {
    std::string label = checkedName(typed);
    for (std::size_t place = 0; place < parameter.labels.size(); ++place)
        if (place != own && namesMatch(parameter.labels[place], label))
            throw EditRefused(
                Document::tr("%1 has the label %2 already.").arg(toQt(parameter.name), toQt(parameter.labels[place])));
    return label;
}

QStringList typedLabels(const QString& typed) {
    QStringList labels = typed.split(',');
    labels.removeIf([](const QString& label) { return label.trimmed().isEmpty(); });
    return labels;
}

void dropAliases(Parameter& parameter, std::string LabelAlias::*member, const std::string& text) {
    std::erase_if(parameter.labelAliases, [&](const LabelAlias& alias) { return namesMatch(alias.*member, text); });
}

} // namespace

bool addLabels(Document& document, ParameterId parameter, const QString& typed) {
    return editLabels(document, parameter, Document::tr("Add label"), [&](Parameter& record) {
        for (const QString& label : typedLabels(typed)) {
            record.labels.push_back(freeLabel(record, label));
            dropAliases(record, &LabelAlias::name, record.labels.back());
        }
    });
}

bool renameLabel(Document& document, ParameterId parameter, std::size_t place, const QString& typed) {
    return editLabels(document, parameter, Document::tr("Rename label"),
                      [&](Parameter& record) { giveLabel(record, place, freeLabel(record, typed, place)); });
}

bool setLabelAliases(Document& document, ParameterId parameter, std::size_t place, const QString& typed) {
    return editLabels(document, parameter, Document::tr("Set a label's aliases"), [&](Parameter& record) {
        const std::string label = record.labels.at(place);
        std::vector<std::string> names;
        for (const QString& name : typedLabels(typed)) names.push_back(freeLabel(record, name));
        // One that stays keeps its comments.
        std::erase_if(record.labelAliases, [&](const LabelAlias& alias) {
            return namesMatch(alias.label, label) && std::ranges::count(names, alias.name) == 0;
        });
        for (const std::string& name : names) {
            if (record.findLabel(name) == place) continue;
            dropAliases(record, &LabelAlias::name, name);
            record.labelAliases.push_back({name, label});
        }
    });
}

bool swapLabels(Document& document, ParameterId parameter, std::size_t one, std::size_t other) {
    return editLabels(document, parameter, Document::tr("Move label"),
                      [&](Parameter& record) { std::swap(record.labels.at(one), record.labels.at(other)); });
}

bool removeLabels(Document& document, ParameterId parameter, const std::vector<std::size_t>& places) {
    return editLabels(document, parameter, Document::tr("Remove label"), [&](Parameter& record) {
        for (auto place = places.rbegin(); place != places.rend(); ++place) {
            dropAliases(record, &LabelAlias::label, record.labels.at(*place));
            record.labels.erase(record.labels.begin() + static_cast<std::ptrdiff_t>(*place));
        }
    });
}

} // namespace cuestack
