"""What the names and phrases of this source tree say about which way a condition points."""
import re


def one_of(patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(patterns.split()))


# Predicates and flags that stand in the way of a rewrite when they are true. All others permit it.
OBSTACLE = one_of(r"""
    may(?!BeDropped|BeSwapped|Bypass|Vary)[A-Z]\w*  \w+May[A-Z]\w*  must(?!End)[A-Z]\w*  needs(?!No)[A-Z]\w*
    (pins|lacks|blocks|prevents|forbids)[A-Z]\w*
    \w*([cC]lobbers|[cC]onflicts?|[eE]scapes|[oO]verlaps|Disturbed|Obstacle|Unsafe|MustTail|Funclets|Dynamic\w*)_?
    differs_  passesVectors  passesFrame_  followsEffects  hasFrame_  hasFixedType  hasRunOut  isSpent  isLent  isRead  isLive
    isUsedOutside  isReachedOtherwise  isNamedInAssembly  isRecursive_?  isUnwindEdge  isEnteredFromBelow
""")

# Functions that return what stands in the way, or else nothing.
OBSTACLE_FINDER = one_of(r"\w*([oO]bstacle|Clobber|Exposed|Conflict|Blocker|reasonAgainst)\w*")

QUESTION = one_of(r"""
    (is|are|has|have|can|may|must|only|all|fits|needs|should|\w+May)([A-Z]\w*)?  allows  dominates  reaches  holds  (all|any|none)_of
""")

REFUSING_ANSWER = one_of(r"""
    nullptr  std::nullopt  \{\}  (\w+::)*Objects\(\)  (\w+::)+None  itself  possible  changed?_?
    ".+"  \{.*".+"\}  refuse\(.*  .*\bmissed\(.*  .*\.escapes\s=\strue.*
    \{?(\w+::)*(Unknown|Checkable|Varying|TooCostly|ReadWrite|AnySize)\b.*  unknown\b.*  Range::full\(.*
""")

# Statements that note a danger, or make a rewrite safe.
PRECAUTION = one_of(r"""
    \b(refuse|missed|giveUp|keep|need|noteAnywhere|createFreeze)\(  \b(drop|forget|invalidate|prepareFor|keepCommon|admit)[A-Z]\w*\(
    Opcode::Freeze,  \.without\(  \bsetAttachments\(\{\}\)  \b(writers|accesses|clobbers)_?\.push_back\(  \b(reads|writes)\.add\(
    \b(reach|access)\s\|=  \b(obstacle|exposed|clobber|culprit|epoch)_?\s=\s  \s=\snullptr;$
""")

REPORT = one_of(r"[\w.]+\.(done|missed|count|warn)\(")
PROGRESS = one_of(r"!?(changed?|again)\w*")
NO_GUARD = one_of(rf"true  false  refuse\(.*  {PROGRESS.pattern}  (index|next\w*)\s<\s\S+(size|Count)\(\)  \w+--\s>\s0")

# Questions that choose among cases, and refuse nothing.
KIND_TEST = one_of(r"""
    is  isCall  isPhi  isTerminator  isCast  isShift  is\w*Binary  isCompare  isMinOrMax  isMemoryTransfer  isTransfer  isFill
    isPointer  isInteger  isArray  isAggregate  isVector  isVoid  isEmpty  contains  explains
""")
