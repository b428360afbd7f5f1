#include "models/import/sounds/name_words.h"

#include "engine/base/unicode.h"
#include "models/base/qt_text.h"
#include "models/import/sounds/take_sets.h"

#include <QHash>
#include <QRegularExpression>

namespace cuestack {
namespace {

bool isGap(const QString& word) {
    return word.startsWith('{');
}

} // namespace

QStringList wordsOfName(const QString& name) {
    static const QRegularExpression between(R"([\s_.,#(){}-]+|(?<=\p{Ll})(?=\p{Lu}))");
    static const QRegularExpression counter("[0-9]+$");
    const QString uncounted = withoutCounter(name);
    QStringList words = uncounted.split(between, Qt::SkipEmptyParts);
    // `wood_floor_01` is no storey, where it has fellows on other surfaces.
    if (uncounted == name && !words.isEmpty() && words.back().startsWith('0') &&
        QString(words.back()).remove(counter).isEmpty())
        words.removeLast();
    return words;
}

QStringList foldedWords(QStringList words) {
    for (QString& word : words) word = toQt(matchKey(word.toStdString()));
    return words;
}

std::span<const LabelKind> labelKinds() {
    const auto listed = [](const char* words) { return QString(words).split(' '); };
    static const std::array kinds{
        LabelKind{
            "surface",
            listed("asphalt brick carpet cement ceramic cloth cobble cobblestone concrete deck dirt earth flesh "
                   "foliage glass grass grate gravel ground hay ice leaves linoleum marble metal moss mud parquet "
                   "pavement pebbles plank planks plastic puddle road rock rubber rubble rug sand snow soil steel "
                   "stone straw swamp tarmac tile tiles water wood wooden"),
            true},
        LabelKind{"gait",
                  listed("walk walking jog jogging run running sprint sprinting sneak sneaking creep crouch crawl trot "
                         "canter gallop stomp scuff shuffle slide skid jump land landing"),
                  true},
        LabelKind{"footwear",
                  listed("bare barefoot boot boots heels sandals shoe shoes sneaker sneakers socks trainers"), true},
        LabelKind{"intensity", listed("soft gentle weak light medium normal hard heavy strong")},
        LabelKind{"size", listed("tiny small big large huge")},
        LabelKind{"range", listed("close near mid far distant")},
        LabelKind{"place", listed("outdoor outdoors outside exterior ext indoor indoors inside interior int")},
    };
    return kinds;
}

const LabelKind* kindOfLabel(const QString& word) {
    static const QHash<QString, const LabelKind*> kinds = [] {
        QHash<QString, const LabelKind*> all;
        for (const LabelKind& kind : labelKinds())
            for (const QString& label : kind.labels) all.insert(label, &kind);
        return all;
    }();
    return kinds.value(word);
}

const LabelKind* kindOfLabels(const QStringList& labels) {
    const auto share = [&](const LabelKind& kind) {
        return std::ranges::count_if(labels, [&](const QString& label) { return kindOfLabel(label) == &kind; });
    };
    const LabelKind& best = *std::ranges::max_element(labelKinds(), {}, share);
    return share(best) > 0 && 2 * share(best) >= labels.size() ? &best : nullptr;
}

QString stageOfWord(const QString& word) {
    static const QHash<QString, QString> stages = [] {
        QHash<QString, QString> all;
        for (const auto& [stage, words] :
             {std::pair{introStage, "intro start begin in on attack head startup spinup windup ignition"},
              {loopStage, "loop lp loops looped looping sustain hold idle mid middle"},
              {endStage, "end outro stop out off release tail finish ending shutdown spindown winddown"}})
            for (const QString& each : QString(words).split(' ')) all.insert(each, stage);
        return all;
    }();
    return stages.value(word);
}

qsizetype NamePattern::levels() const {
    return std::ranges::count_if(words_, isGap);
}

std::optional<NamePattern::Match> NamePattern::match(const QStringList& words, const IsKnown& isKnown) const {
    const qsizetype mostWords = hasOwnWords() && !hasStage() ? 3 : 1;
    if (words.size() < words_.size() || words.size() > words_.size() + levels() * (mostWords - 1)) return std::nullopt;
    std::optional<Match> best;
    QStringList labels(levels());
    const auto read = [&](const auto& readOn, qsizetype own, qsizetype given, int known) -> void {
        if (own == words_.size() || given == words.size()) {
            if (own == words_.size() && given == words.size() && (!best || known > best->known)) best = {labels, known};
            return;
        }
        if (!isGap(words_[own])) {
            if (words_[own] == words[given]) readOn(readOn, own + 1, given + 1, known);
            return;
        }
        const bool isStage = words_[own] == stageGap;
        const qsizetype level = isStage ? 0 : words_[own].mid(1).chopped(words_[own].size() > 1 ? 1 : 0).toInt() - 1;
        if (level < 0 || level >= labels.size()) return; // Someone has mangled a stored pattern.
        for (qsizetype count = std::min(mostWords, words.size() - given); count > 0; --count) {
            labels[level] = isStage ? stageOfWord(words[given]) : words.mid(given, count).join('_');
            if (!labels[level].isEmpty())
                readOn(readOn, own + 1, given + count, known + (isStage || isKnown(level, labels[level]) ? 1 : 0));
        }
    };
    read(read, 0, 0, 0);
    return best && !best->labels.contains(QString()) ? best : std::nullopt;
}

} // namespace cuestack
