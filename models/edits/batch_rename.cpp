#include "models/edits/batch_rename.h"

#include "models/base/qt_text.h"
#include "models/edits/field_edits.h"
#include "models/edits/name_edits.h"

#include <QRegularExpression>

namespace cuestack {
namespace {

/// A format, read once for all the cues. Braces in a name therefore stay text.
class NameFormat {
public:
    explicit NameFormat(const QString& format) {
        static const QRegularExpression slot(R"(\{([^{}]*)\})");
        qsizetype done = 0;
        for (const QRegularExpressionMatch& match : slot.globalMatch(format)) {
            const QString word = match.captured(1);
            if (word != "name" && (word.isEmpty() || word.count('n') != word.size()))
                throw EditRefused(QObject::tr("%1 means nothing here. Use {name}, {n} or {nn}.").arg(match.captured()));
            slots_.push_back({format.mid(done, match.capturedStart() - done), word == "name" ? 0 : word.size()});
            done = match.capturedEnd();
        }
        ending_ = format.mid(done);
    }

    QString filled(const QString& name, qint64 number) const {
        QString text;
        for (const Slot& slot : slots_)
            text +=
                slot.textBefore + (slot.digits == 0 ? name : QString::number(number).rightJustified(slot.digits, '0'));
        return text + ending_;
    }

private:
    struct Slot {
        QString textBefore;
        qsizetype digits = 0; ///< None for the name.
    };

    std::vector<Slot> slots_;
    QString ending_;
};

} // namespace

Renames renamesBy(const RenameRule& rule, const Catalog& catalog, const std::vector<CueId>& cues) {
    const QRegularExpression pattern(rule.find, QRegularExpression::CaseInsensitiveOption |
                                                    QRegularExpression::UseUnicodePropertiesOption);
    if (rule.isPattern && !pattern.isValid())
        throw EditRefused(QObject::tr("The pattern is not valid: %1.").arg(pattern.errorString()));
    const NameFormat format(rule.format);
    // In the order of ids, so that the cues are read and the map is laid out in memory's order.
    std::vector<std::pair<CueId, qint64>> numbered;
    numbered.reserve(cues.size());
    for (const CueId id : cues) numbered.emplace_back(id, rule.firstNumber + std::ssize(numbered));
    std::ranges::sort(numbered);
    Renames renames;
    for (const auto& [id, number] : numbered) {
        QString name = toQt(catalog.cues[id].name);
        if (!rule.find.isEmpty() && rule.isPattern) name.replace(pattern, rule.replacement);
        if (!rule.find.isEmpty() && !rule.isPattern) name.replace(rule.find, rule.replacement, Qt::CaseInsensitive);
        name = format.filled(name, number);
        if (rule.letterCase != RenameRule::Case::Keep)
            name = rule.letterCase == RenameRule::Case::Lower ? name.toLower() : name.toUpper();
        try {
            renames.emplace_hint(renames.end(), id, checkedName(name));
        } catch (const EditRefused& refusal) {
            throw EditRefused(toQt(catalog.cues[id].name) + ": " + refusal.what());
        }
    }
    return renames;
}

} // namespace cuestack
