/// @file
/// Pipes, and what they cost in pressure.
#pragma once

/// Models water in pipes.
namespace flow {

/// A straight pipe.
/// @tparam Real The type of all measures.
template <typename Real = double>
struct Pipe {
  Real length;    ///< In metres.
  Real diameter;  ///< Inside, in metres.

  /// The pressure that friction takes, after Darcy and Weisbach.
  /// \f[ \Delta p = f \frac{L}{D} \frac{\density v^2}{2} \f]
  /// @param speed The mean speed of the water.
  /// @note The flow is taken to be turbulent.
  Real pressure_loss(Real speed) const;
};

}
