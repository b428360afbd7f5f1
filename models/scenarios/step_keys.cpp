#include "models/scenarios/step_keys.h"

#include "engine/scenario/scenario.h"
#include "models/base/qt_text.h"
#include "models/document/document.h"

#include <QRegularExpression>

namespace cuestack {
namespace {

bool isJsonLiteral(const QString& word) {
    static const QRegularExpression literal(R"(^(true|false|null|-?(0|[1-9][0-9]*)(\.[0-9]+)?([eE][-+]?[0-9]+)?)$)");
    return literal.match(word).hasMatch();
}

QString quotedWord(const QString& word) {
    return toQt(writeJsonLine(Json::ofString(word.toStdString())));
}

QString bareIfSafe(const std::string& text) {
    static const QRegularExpression plain(R"(\A[\w./-]+\z)");
    const QString word = toQt(text);
    return plain.match(word).hasMatch() && !isJsonLiteral(word) ? word : quotedWord(word);
}

QString textOfKeyValue(const Json& value) {
    if (value.type == Json::Type::String) return bareIfSafe(value.text);
    return value.type == Json::Type::Object ? '{' + keysText(value) + '}' : toQt(writeJsonLine(value));
}

/// Adds the quotes and commas that were left out.
QString keysAsJson(const QString& typed) {
    static const QRegularExpression token(R"re(("(?:[^"\\]|\\.)*+")|([^\s{}\[\],=:"]+)(\s*[=:])?|\S)re");
    QString json;
    bool followsValue = false;
    for (const QRegularExpressionMatch& match : token.globalMatch(typed)) {
        const QString word = match.captured(2);
        const bool isKey = match.capturedLength(3) > 0;
        const bool isWhole = match.capturedLength(1) > 0 || !word.isEmpty();
        if (isWhole && followsValue) json += ',';
        if (isKey)
            json += quotedWord(word) + ':';
        else if (!word.isEmpty())
            json += isJsonLiteral(word) ? word : quotedWord(word);
        else
            json += match.captured() == "=" ? ":" : match.captured();
        followsValue = (isWhole && !isKey) || match.captured() == "}" || match.captured() == "]";
    }
    return '{' + json + '}';
}

Problems problemsOfStep(const Json& scenario, int step, const Catalog& catalog) {
    const std::string place = "step " + std::to_string(step + 1);
    Problems problems;
    readScenario(scenario, {}, catalog, problems);
    std::erase_if(problems,
                  [&](const Problem& any) { return any.place != place && !any.place.starts_with(place + ','); });
    return problems;
}

} // namespace

QString keysText(const Json& object) {
    QStringList parts;
    for (const Json& member : object.items) parts += bareIfSafe(member.key) + '=' + textOfKeyValue(member);
    return parts.join(", ");
}

Json parseKeys(const QString& typed) {
    Problems ignored;
    std::optional<Json> keys = parseJson(keysAsJson(typed).toStdString(), {}, ignored).root;
    if (!keys)
        throw EditRefused(Document::tr(
            R"(Type each key once with its value, such as gain_db=-3.5, owner="red team", values={surface=grass}.)"));
    return std::move(*keys);
}

void refuseNewFaults(const Json& before, const Json& after, int step, const Catalog& catalog) {
    const Problems known = problemsOfStep(before, step, catalog);
    for (const Problem& problem : problemsOfStep(after, step, catalog)) {
        const auto isSame = [&](const Problem& old) {
            return old.place == problem.place && old.message == problem.message;
        };
        if (std::ranges::none_of(known, isSame))
            throw EditRefused(Document::tr("In %1: %2").arg(toQt(problem.place), toQt(problem.message)));
    }
}

} // namespace cuestack
