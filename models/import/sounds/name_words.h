#pragma once

#include <QStringList>

#include <functional>
#include <optional>
#include <span>

/// The words of which sounds' names are made, and what some of them mean.
namespace cuestack {

/// Split at separators and at capitals, as spelt, and without the take's counter.
QStringList wordsOfName(const QString& name);
/// Each in the form in which words are compared.
QStringList foldedWords(QStringList words);

/// Something that sounds often differ by.
struct LabelKind {
    QString parameter;  ///< A good name for one.
    QStringList labels; ///< In the order to list them.
    bool isOfFootsteps = false;
};

/// In the order in which a switch asks about them.
std::span<const LabelKind> labelKinds();
/// For a folded word. Null when it is of no kind.
const LabelKind* kindOfLabel(const QString& word);
/// The kind that most of these are of, if half of them are of any.
const LabelKind* kindOfLabels(const QStringList& labels);

// The stages of a sound that is held.
inline const QString introStage = QStringLiteral("intro");
inline const QString loopStage = QStringLiteral("loop");
inline const QString endStage = QStringLiteral("end");
/// For a folded word. Empty when it names none.
QString stageOfWord(const QString& word);

/// Folded words with gaps, as in `step {1} {2}` or `engine {stage}`.
class NamePattern {
public:
    static inline const QString stageGap = QStringLiteral("{stage}");
    static QString gapOf(qsizetype level) { return '{' + QString::number(level + 1) + '}'; }

    struct Match {
        QStringList labels; ///< By level. Of several words, they have `_` between them.
        int known = 0;
    };
    using IsKnown = std::function<bool(qsizetype level, const QString& label)>;

    explicit NamePattern(const QString& text) : words_(text.split(' ', Qt::SkipEmptyParts)) {}

    qsizetype levels() const;
    bool hasOwnWords() const { return levels() < words_.size(); }
    bool hasStage() const { return words_.contains(stageGap); }
    /// The reading of these folded words that gives the most known labels.
    std::optional<Match> match(const QStringList& words, const IsKnown& isKnown) const;

private:
    QStringList words_;
};

} // namespace cuestack
