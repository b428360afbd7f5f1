#include "models/edits/batch_rename.h"

#include "models/edits/field_edits.h"
#include "models/qt_text.h"

#include <QRegularExpression>

namespace cuestack {
namespace {

/// One pass over the format, so that braces in a name stay text.
QString formatted(const QString& format, const QString& name, qint64 number) {
    static const QRegularExpression slot(R"(\{([^{}]*)\})");
    QString text;
    qsizetype done = 0;
    for (const QRegularExpressionMatch& match : slot.globalMatch(format)) {
        const QString word = match.captured(1);
        text += format.mid(done, match.capturedStart() - done);
        done = match.capturedEnd();
        if (word == "name")
            text += name;
        else if (!word.isEmpty() && word.count('n') == word.size())
            text += QString::number(number).rightJustified(word.size(), '0');
        else
            throw EditRefused(Document::tr("%1 means nothing here. Use {name}, {n} or {nn}.").arg(match.captured()));
    }
    return text + format.mid(done);
}

} // namespace

Renames renamesBy(const RenameRule& rule, const Catalog& catalog, const std::vector<CueId>& cues) {
    const QRegularExpression pattern(rule.find, QRegularExpression::CaseInsensitiveOption);
    if (rule.isPattern && !pattern.isValid())
        throw EditRefused(Document::tr("The pattern is not valid: %1.").arg(pattern.errorString()));
    Renames renames;
    qint64 number = rule.firstNumber;
    for (const CueId id : cues) {
        QString name = toQt(catalog.cues[id].name);
        if (!rule.find.isEmpty() && rule.isPattern) name.replace(pattern, rule.replacement);
        if (!rule.find.isEmpty() && !rule.isPattern) name.replace(rule.find, rule.replacement, Qt::CaseInsensitive);
        name = formatted(rule.format, name, number++);
        if (rule.letterCase != RenameRule::Case::Keep)
            name = rule.letterCase == RenameRule::Case::Lower ? name.toLower() : name.toUpper();
        renames[id] = checkedName(name);
    }
    return renames;
}

} // namespace cuestack
