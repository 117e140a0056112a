/// @file
/// Pumps and their controls.
#pragma once
#include "flow/pipe.h"

namespace flow {

/// How a pump is driven.
/// @ingroup machines
enum class Mode {
  Off,     ///< The motor stands still.
  Steady,  ///< The rate is held, whatever the pressure.
  Boost    ///< Full power, for at most a minute.
};

/// Anything that moves water into a Pipe.
/// @ingroup machines
class Source {
public:
  virtual ~Source() = default;

  /// The current rate.
  /// @return Litres per second.
  virtual double rate() const = 0;

  /// Whether any water moves.
  bool is_running() const { return rate() > 0; }
};

/// A centrifugal pump.
///
/// It needs the power \f$P = \density g Q h\f$ to lift the flow \f$Q\f$ by the height \f$h\f$.
/// @code
/// flow::Pump pump;
/// pump.start(2.5);
/// @endcode
/// @ingroup machines
class Pump : public Source {
public:
  /// Starts the motor at a steady rate.
  /// @param[in] litres_per_second The rate to hold.
  /// @warning A dry pump overheats. Fill it first.
  void start(double litres_per_second);

  /// Starts the motor in a mode.
  /// @param[in] mode How to drive it.
  /// @param[out] warm_up The seconds until the full rate, if not null.
  /// @return Whether the motor turned.
  bool start(Mode mode, int *warm_up = nullptr) noexcept;

  /// Stops the motor.
  /// @deprecated Use start(Mode, int *) with Mode::Off.
  void halt();

  double rate() const override;
};

}
