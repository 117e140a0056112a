/// \defgroup modes Modes

namespace io {

/// \ingroup modes
/// How to open a file.
enum Mode {
  Read, ///< Only reads.
  Write = Read + 1,
  Both = io::Write ///< Reads and writes.
};

/// \ingroup modes
/// How fast to go.
enum class Speed {
  Slow, ///< Saves power.
  Fast
};

/// \ingroup modes
/// An outcome.
struct Result {
  /// Makes a good one.
  Result();
  /// Whether it is good.
  bool ok() const;
  /// Zero if it is good.
  int code;
};

/// Holds one thing.
template <class T> class Box {
public:
  /// Makes an empty one.
  Box();
  /// Other boxes may look inside.
  template <class> friend class Box;
  /// Compares what two hold.
  friend bool operator==(const Box &a, const Box &b);
};

}
