"""The default car's lap time by TUM's trajectory-planning-helpers."""

import numpy as np


def oracle_lap_time(helpers, curvature, steps):
    # It is wrong when the lap starts in a braking zone, so it starts at the tightest point.
    start = abs(curvature).argmax()
    curvature, steps = np.roll(curvature, -start), np.roll(steps, -start)
    speeds = helpers.calc_vel_profile.calc_vel_profile(
        ax_max_machines=np.array([[0, 5.3], [36, 5.3], [48, 4.6], [60, 2.7], [72, 1.5]]),
        ggv=np.array([[0, 12.0, 12.0], [72, 12.0, 12.0]]),
        kappa=np.maximum(abs(curvature), 1e-9),  # It iterates in vain on a perfect straight.
        el_lengths=steps,
        closed=True,
        drag_coeff=0.75,
        m_veh=1200,
        v_max=70,
    )
    return (2 * steps / (speeds + np.roll(speeds, -1))).sum()
