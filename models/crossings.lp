\ destrier-export 1
\ problem {"type":"cover","objective":"crossings","board":{"width":3,"height":3,"holes":[[1,1]]},"leaper":
\ problem [1,2],"shape":"closed"}
Minimize
 cost: + y16 + y17 + y18 + y19 + y20 + y21
   + y22 + y23 + y24 + y25 + y26 + y27
   + y28 + y29 + y30 + y31
Subject To
 r0: + y8 = 1
 r1: + y8 - x_move_0_0_0 = 0
 r2: + y8 - x_move_0_0_1 = 0
 r3: + y9 = 1
 r4: + y9 - x_move_1_0_0 = 0
 r5: + y9 - x_move_0_2_3 = 0
 r6: + y10 = 1
 r7: + y10 - x_move_0_1_2 = 0
 r8: + y10 - x_move_1_2_3 = 0
 r9: + y11 = 1
 r10: + y11 - x_move_0_1_1 = 0
 r11: + y11 - x_move_0_1_2 = 0
 r12: + y12 = 1
 r13: + y12 - x_move_0_0_1 = 0
 r14: + y12 - x_move_0_2_2 = 0
 r15: + y13 = 1
 r16: + y13 - x_move_0_2_2 = 0
 r17: + y13 - x_move_0_2_3 = 0
 r18: + y14 = 1
 r19: + y14 - x_move_1_2_3 = 0
 r20: + y14 - x_move_0_0_0 = 0
 r21: + y15 = 1
 r22: + y15 - x_move_1_0_0 = 0
 r23: + y15 - x_move_0_1_1 = 0
 r24: + x_move_0_0_0 + x_move_0_1_1 - y16 <= 1
 r25: + x_move_0_0_0 + x_move_0_1_2 - y17 <= 1
 r26: + x_move_0_0_0 + x_move_0_2_2 - y18 <= 1
 r27: + x_move_0_0_0 + x_move_0_2_3 - y19 <= 1
 r28: + x_move_0_0_1 + x_move_1_0_0 - y20 <= 1
 r29: + x_move_0_0_1 + x_move_0_1_2 - y21 <= 1
 r30: + x_move_0_0_1 + x_move_0_2_3 - y22 <= 1
 r31: + x_move_0_0_1 + x_move_1_2_3 - y23 <= 1
 r32: + x_move_1_0_0 + x_move_0_1_2 - y24 <= 1
 r33: + x_move_1_0_0 + x_move_0_2_2 - y25 <= 1
 r34: + x_move_1_0_0 + x_move_1_2_3 - y26 <= 1
 r35: + x_move_0_1_1 + x_move_0_2_2 - y27 <= 1
 r36: + x_move_0_1_1 + x_move_0_2_3 - y28 <= 1
 r37: + x_move_0_1_1 + x_move_1_2_3 - y29 <= 1
 r38: + x_move_0_1_2 + x_move_0_2_3 - y30 <= 1
 r39: + x_move_0_2_2 + x_move_1_2_3 - y31 <= 1
 r40: + y32 + y33 - 7 x_move_0_0_0 <= 0
 r41: + y34 + y35 - 7 x_move_0_0_1 <= 0
 r42: + y36 + y37 - 7 x_move_1_0_0 <= 0
 r43: + y38 + y39 - 7 x_move_0_1_1 <= 0
 r44: + y40 + y41 - 7 x_move_0_1_2 <= 0
 r45: + y42 + y43 - 7 x_move_0_2_2 <= 0
 r46: + y44 + y45 - 7 x_move_0_2_3 <= 0
 r47: + y46 + y47 - 7 x_move_1_2_3 <= 0
 r48: - y36 + y37 + y44 - y45 = 1
 r49: + y40 - y41 + y46 - y47 = 1
 r50: - y38 + y39 - y40 + y41 = 1
 r51: + y34 - y35 + y42 - y43 = 1
 r52: - y42 + y43 - y44 + y45 = 1
 r53: + y32 - y33 - y46 + y47 = 1
 r54: + y36 - y37 + y38 - y39 = 1
 r55: + instance_a5478103 = 1
Bounds
 0 <= y16 <= 1
 0 <= y17 <= 1
 0 <= y18 <= 1
 0 <= y19 <= 1
 0 <= y20 <= 1
 0 <= y21 <= 1
 0 <= y22 <= 1
 0 <= y23 <= 1
 0 <= y24 <= 1
 0 <= y25 <= 1
 0 <= y26 <= 1
 0 <= y27 <= 1
 0 <= y28 <= 1
 0 <= y29 <= 1
 0 <= y30 <= 1
 0 <= y31 <= 1
 0 <= y32 <= 7
 0 <= y33 <= 7
 0 <= y34 <= 7
 0 <= y35 <= 7
 0 <= y36 <= 7
 0 <= y37 <= 7
 0 <= y38 <= 7
 0 <= y39 <= 7
 0 <= y40 <= 7
 0 <= y41 <= 7
 0 <= y42 <= 7
 0 <= y43 <= 7
 0 <= y44 <= 7
 0 <= y45 <= 7
 0 <= y46 <= 7
 0 <= y47 <= 7
 0 <= instance_a5478103 <= 1
Binaries
 x_move_0_0_0 x_move_0_0_1 x_move_1_0_0 x_move_0_1_1 x_move_0_1_2 x_move_0_2_2
 x_move_0_2_3 x_move_1_2_3 y8 y9 y10 y11
 y12 y13 y14 y15
End
