#include "models/merge/content_merge.h"

#include "engine/base/text.h"
#include "models/base/qt_text.h"
#include "models/merge/catalog_merge.h"
#include "models/merge/json_merge.h"
#include "models/merge/needed_names.h"

#include <QObject>

namespace cuestack {
namespace {

const QByteArray* scenarioIn(const Content& content, const QString& name) {
    const auto found = content.scenarios.find(name);
    return found == content.scenarios.end() ? nullptr : &*found;
}

/// Text with errors is one value, a string.
std::optional<Json> scenarioJson(const QByteArray* text) {
    if (!text) return std::nullopt;
    Problems ignored;
    return parseJson(text->toStdString(), {}, ignored).root.value_or(Json::ofString(text->toStdString()));
}

/// A text keeps its layout unless it holds changes of both sides.
std::optional<QByteArray> mergeScenario(const QString& name, const QByteArray* base, const QByteArray* mine,
                                        const QByteArray* theirs, ConflictResolver& resolver) {
    const auto copyOf = [](const QByteArray* text) { return text ? std::optional(*text) : std::nullopt; };
    if (const auto side = resolver.plainSide(base, mine, theirs)) return copyOf(side == Side::Mine ? mine : theirs);
    const auto given = [](const std::optional<Json>& json) { return json ? &*json : nullptr; };
    const std::optional<Json> old = scenarioJson(base);
    const std::optional<Json> own = scenarioJson(mine);
    const std::optional<Json> other = scenarioJson(theirs);
    const MergePlace place{"scenarios." + name.toStdString(),
                           QObject::tr("the scenario %1").arg(toQt(inQuotes(name.toStdString())))};
    const std::optional<Json> merged = mergeJson(given(old), given(own), given(other), place, resolver);
    if (merged == other) return copyOf(theirs);
    return merged == own ? copyOf(mine) : QByteArray::fromStdString(writeJson(*merged));
}

} // namespace

Content mergeContents(const Content& base, const Content& mine, const Content& theirs, const Choices& choices,
                      Ask ask) {
    auto [catalog, conflicts] = mergeCatalogs(base.catalog, mine.catalog, theirs.catalog, choices, ask);
    Content merged{std::move(catalog)};
    ConflictResolver resolver(choices, ask);
    QStringList names = mine.scenarios.keys() + theirs.scenarios.keys();
    names.removeDuplicates();
    for (const QString& name : names)
        if (const std::optional<QByteArray> text =
                mergeScenario(name, scenarioIn(base, name), scenarioIn(mine, name), scenarioIn(theirs, name), resolver))
            merged.scenarios[name] = *text;
    std::ranges::move(resolver.takeUnsettled(), std::back_inserter(conflicts));
    if (!conflicts.empty()) throw EditConflict(std::move(conflicts));
    if (ask == Ask::WhereTheirsChanged) restoreNeededNames(merged, mine, theirs);
    return merged;
}

Content withMendedBanks(Content content, const Catalog& stored) {
    Catalog& catalog = content.catalog;
    stored.banks.forEach([&](BankId id, const Bank& mended) {
        const Bank* bank = catalog.banks.find(id);
        if (!bank || !bank->unreadable || mended.unreadable || bank->file != mended.file) return;
        catalog.banks.update(id, [&](Bank& record) {
            record.unreadable = false;
            record.unknownInFile = mended.unknownInFile;
            record.commentsInFile = mended.commentsInFile;
        });
        stored.cues.forEach([&](CueId, const Cue& cue) {
            if (cue.bank == id) catalog.cues.add(cue);
        });
    });
    return content;
}

} // namespace cuestack
