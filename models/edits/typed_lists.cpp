#include "models/edits/typed_lists.h"

#include "engine/base/text.h"
#include "engine/catalog/queries/trigger_index.h"
#include "models/base/qt_text.h"
#include "models/edits/field_edits.h"
#include "models/edits/name_edits.h"

#include <QRegularExpression>

namespace cuestack {
namespace {

const QString quotedPattern = R"re("(?:[^"]|"")*+")re";

QString inDoubleQuotes(QString text) {
    return '"' + text.replace('"', "\"\"") + '"';
}

QString quotedIfNeeded(const QString& text) {
    static const QRegularExpression needsQuotes(R"([,;=:"]|^\s|\s$|^$)");
    return text.contains(needsQuotes) ? inDoubleQuotes(text) : text;
}

QString unquoted(const QString& text) {
    const bool isQuoted = text.size() >= 2 && text.startsWith('"') && text.endsWith('"');
    return isQuoted ? text.mid(1, text.size() - 2).replace("\"\"", "\"") : text;
}

/// Bare text that reads as a flag or a number is one, as in JSON.
Json typedValue(const QString& text) {
    if (text.compare("true", Qt::CaseInsensitive) == 0) return Json::ofBool(true);
    if (text.compare("false", Qt::CaseInsensitive) == 0) return Json::ofBool(false);
    const double number = text.toDouble();
    return std::isfinite(number) && toQt(numberText(number)) == text ? Json::ofNumber(number)
                                                                     : Json::ofString(unquoted(text).toStdString());
}

} // namespace

QString namesText(const std::vector<std::string>& names) {
    QStringList parts;
    for (const std::string& name : names) parts += quotedIfNeeded(toQt(name));
    return parts.join(", ");
}

std::vector<std::string> parseNames(const QString& typed) {
    static const QRegularExpression item(quotedPattern + R"(|[^,;\s][^,;\t\r\n]*)");
    std::vector<std::string> names;
    for (const QRegularExpressionMatch& match : item.globalMatch(typed))
        names.push_back(checkedName(unquoted(match.captured().trimmed())));
    return names;
}

QString valuesText(const std::vector<Json>& members) {
    QStringList parts;
    for (const Json& member : members) {
        const QString value = toQt(conditionText(member));
        const bool looksOtherwise = member.type == Json::Type::String && typedValue(value).type != member.type;
        parts +=
            quotedIfNeeded(toQt(member.key)) + '=' + (looksOtherwise ? inDoubleQuotes(value) : quotedIfNeeded(value));
    }
    return parts.join(", ");
}

std::vector<Json> parseValues(const QString& typed) {
    // A bare value ends at a separator, or where the next `name=` begins.
    static const QRegularExpression pair(R"(\G[\s,;]*()" + quotedPattern + R"(|[^,;=:"]+?)\s*(?:==?|:)\s*()" +
                                         quotedPattern +
                                         R"(|[^,;="\s][^,;="]*?)(?=\s*(?:[,;]|$)|\s+[^\s,;=]+\s*=)[\s,;]*)");
    Json object = Json::object();
    qsizetype end = 0;
    for (const QRegularExpressionMatch& match : pair.globalMatch(typed)) {
        const std::string key = checkedName(unquoted(match.captured(1)));
        if (object.find(key)) throw EditRefused(QObject::tr("%1 is given twice.").arg(toQt(inQuotes(key))));
        object.add(key, typedValue(match.captured(2)));
        end = match.capturedEnd();
    }
    if (const QString rest = typed.mid(end).trimmed(); !rest.isEmpty())
        throw EditRefused(QObject::tr("Cannot read %1. Type pairs such as surface=grass, repeat=true.")
                              .arg(toQt(inQuotes(rest.toStdString()))));
    return object.items;
}

} // namespace cuestack
