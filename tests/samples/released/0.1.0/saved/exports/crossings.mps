* destrier-export 1
* problem {"type":"cover","objective":"crossings","board":{"width":3,"height":4},"leaper":[1,2],"shape":"o
* problem pen"}
* cost at most 30
NAME destrier FREE
ROWS
 N cost
 E r0
 E r1
 E r2
 E r3
 E r4
 E r5
 E r6
 E r7
 E r8
 E r9
 E r10
 E r11
 E r12
 E r13
 E r14
 E r15
 E r16
 E r17
 E r18
 E r19
 E r20
 E r21
 E r22
 E r23
 E r24
 E r25
 E r26
 E r27
 E r28
 E r29
 E r30
 E r31
 E r32
 E r33
 E r34
 E r35
 E r36
 E r37
 E r38
 E r39
 E r40
 E r41
 E r42
 E r43
 E r44
 E r45
 E r46
 E r47
 E r48
 E r49
 E r50
 E r51
 L r52
 L r53
 L r54
 L r55
 L r56
 L r57
 L r58
 L r59
 L r60
 L r61
 L r62
 L r63
 L r64
 L r65
 L r66
 L r67
 L r68
 L r69
 L r70
 L r71
 L r72
 L r73
 L r74
 L r75
 L r76
 L r77
 L r78
 L r79
 L r80
 L r81
 L r82
 L r83
 L r84
 L r85
 L r86
 E r87
 E r88
 E r89
 L r90
 L r91
 L r92
 L r93
 L r94
 L r95
 L r96
 L r97
 L r98
 L r99
 L r100
 L r101
 L r102
 L r103
 L r104
 L r105
 L r106
 L r107
 L r108
 L r109
 L r110
 L r111
 L r112
 L r113
 L r114
 L r115
 L r116
 E r117
 E r118
 E r119
 E r120
 E r121
 E r122
 E r123
 E r124
 E r125
 E r126
 E r127
 E r128
 E r129
COLUMNS
 marker 'MARKER' 'INTORG'
 x_move_0_0_0 r1 -1
 x_move_0_0_0 r33 -1
 x_move_0_0_0 r52 1
 x_move_0_0_0 r53 1
 x_move_0_0_0 r54 1
 x_move_0_0_0 r55 1
 x_move_0_0_0 r56 1
 x_move_0_0_0 r91 -12
 x_move_0_0_1 r2 -1
 x_move_0_0_1 r22 -1
 x_move_0_0_1 r57 1
 x_move_0_0_1 r58 1
 x_move_0_0_1 r59 1
 x_move_0_0_1 r60 1
 x_move_0_0_1 r92 -12
 x_move_1_0_0 r5 -1
 x_move_1_0_0 r36 -1
 x_move_1_0_0 r57 1
 x_move_1_0_0 r61 1
 x_move_1_0_0 r62 1
 x_move_1_0_0 r63 1
 x_move_1_0_0 r64 1
 x_move_1_0_0 r93 -12
 x_move_0_1_0 r13 -1
 x_move_0_1_0 r46 -1
 x_move_0_1_0 r65 1
 x_move_0_1_0 r66 1
 x_move_0_1_0 r67 1
 x_move_0_1_0 r68 1
 x_move_0_1_0 r69 1
 x_move_0_1_0 r94 -12
 x_move_0_1_1 r14 -1
 x_move_0_1_1 r37 -1
 x_move_0_1_1 r52 1
 x_move_0_1_1 r70 1
 x_move_0_1_1 r71 1
 x_move_0_1_1 r72 1
 x_move_0_1_1 r73 1
 x_move_0_1_1 r74 1
 x_move_0_1_1 r75 1
 x_move_0_1_1 r95 -12
 x_move_0_1_2 r9 -1
 x_move_0_1_2 r15 -1
 x_move_0_1_2 r53 1
 x_move_0_1_2 r58 1
 x_move_0_1_2 r61 1
 x_move_0_1_2 r76 1
 x_move_0_1_2 r96 -12
 x_move_1_1_0 r18 -1
 x_move_1_1_0 r49 -1
 x_move_1_1_0 r70 1
 x_move_1_1_0 r77 1
 x_move_1_1_0 r78 1
 x_move_1_1_0 r79 1
 x_move_1_1_0 r80 1
 x_move_1_1_0 r97 -12
 x_move_0_2_1 r27 -1
 x_move_0_2_1 r50 -1
 x_move_0_2_1 r65 1
 x_move_0_2_1 r81 1
 x_move_0_2_1 r82 1
 x_move_0_2_1 r83 1
 x_move_0_2_1 r98 -12
 x_move_0_2_2 r23 -1
 x_move_0_2_2 r28 -1
 x_move_0_2_2 r54 1
 x_move_0_2_2 r62 1
 x_move_0_2_2 r66 1
 x_move_0_2_2 r71 1
 x_move_0_2_2 r77 1
 x_move_0_2_2 r84 1
 x_move_0_2_2 r85 1
 x_move_0_2_2 r99 -12
 x_move_0_2_3 r6 -1
 x_move_0_2_3 r29 -1
 x_move_0_2_3 r55 1
 x_move_0_2_3 r59 1
 x_move_0_2_3 r67 1
 x_move_0_2_3 r72 1
 x_move_0_2_3 r76 1
 x_move_0_2_3 r100 -12
 x_move_1_2_3 r10 -1
 x_move_1_2_3 r32 -1
 x_move_1_2_3 r60 1
 x_move_1_2_3 r63 1
 x_move_1_2_3 r73 1
 x_move_1_2_3 r78 1
 x_move_1_2_3 r84 1
 x_move_1_2_3 r101 -12
 x_move_0_3_2 r38 -1
 x_move_0_3_2 r41 -1
 x_move_0_3_2 r68 1
 x_move_0_3_2 r79 1
 x_move_0_3_2 r81 1
 x_move_0_3_2 r86 1
 x_move_0_3_2 r102 -12
 x_move_0_3_3 r19 -1
 x_move_0_3_3 r42 -1
 x_move_0_3_3 r56 1
 x_move_0_3_3 r69 1
 x_move_0_3_3 r74 1
 x_move_0_3_3 r82 1
 x_move_0_3_3 r85 1
 x_move_0_3_3 r103 -12
 x_move_1_3_3 r24 -1
 x_move_1_3_3 r45 -1
 x_move_1_3_3 r64 1
 x_move_1_3_3 r75 1
 x_move_1_3_3 r80 1
 x_move_1_3_3 r83 1
 x_move_1_3_3 r86 1
 x_move_1_3_3 r104 -12
 x_end_0_0 r3 -1
 x_end_0_0 r87 1
 x_end_0_0 r88 1
 x_end_0_0 r105 -12
 x_end_1_0 r7 -1
 x_end_1_0 r87 1
 x_end_1_0 r89 1
 x_end_1_0 r106 -12
 x_end_2_0 r11 -1
 x_end_2_0 r87 1
 x_end_2_0 r88 1
 x_end_2_0 r107 -12
 x_end_0_1 r16 -1
 x_end_0_1 r87 1
 x_end_0_1 r89 1
 x_end_0_1 r108 -12
 x_end_1_1 r20 -1
 x_end_1_1 r87 1
 x_end_1_1 r88 1
 x_end_1_1 r109 -12
 x_end_2_1 r25 -1
 x_end_2_1 r87 1
 x_end_2_1 r89 1
 x_end_2_1 r110 -12
 x_end_0_2 r30 -1
 x_end_0_2 r87 1
 x_end_0_2 r88 1
 x_end_0_2 r111 -12
 x_end_1_2 r34 -1
 x_end_1_2 r87 1
 x_end_1_2 r89 1
 x_end_1_2 r112 -12
 x_end_2_2 r39 -1
 x_end_2_2 r87 1
 x_end_2_2 r88 1
 x_end_2_2 r113 -12
 x_end_0_3 r43 -1
 x_end_0_3 r87 1
 x_end_0_3 r89 1
 x_end_0_3 r114 -12
 x_end_1_3 r47 -1
 x_end_1_3 r87 1
 x_end_1_3 r88 1
 x_end_1_3 r115 -12
 x_end_2_3 r51 -1
 x_end_2_3 r87 1
 x_end_2_3 r89 1
 x_end_2_3 r116 -12
 y26 r0 1
 y26 r1 1
 y26 r2 1
 y27 r0 1
 y27 r1 1
 y27 r3 1
 y28 r0 1
 y28 r2 1
 y28 r3 1
 y29 r4 1
 y29 r5 1
 y29 r6 1
 y30 r4 1
 y30 r5 1
 y30 r7 1
 y31 r4 1
 y31 r6 1
 y31 r7 1
 y32 r8 1
 y32 r9 1
 y32 r10 1
 y33 r8 1
 y33 r9 1
 y33 r11 1
 y34 r8 1
 y34 r10 1
 y34 r11 1
 y35 r12 1
 y35 r13 1
 y35 r14 1
 y36 r12 1
 y36 r13 1
 y36 r15 1
 y37 r12 1
 y37 r14 1
 y37 r15 1
 y38 r12 1
 y38 r13 1
 y38 r16 1
 y39 r12 1
 y39 r14 1
 y39 r16 1
 y40 r12 1
 y40 r15 1
 y40 r16 1
 y41 r17 1
 y41 r18 1
 y41 r19 1
 y42 r17 1
 y42 r18 1
 y42 r20 1
 y43 r17 1
 y43 r19 1
 y43 r20 1
 y44 r21 1
 y44 r22 1
 y44 r23 1
 y45 r21 1
 y45 r22 1
 y45 r24 1
 y46 r21 1
 y46 r23 1
 y46 r24 1
 y47 r21 1
 y47 r22 1
 y47 r25 1
 y48 r21 1
 y48 r23 1
 y48 r25 1
 y49 r21 1
 y49 r24 1
 y49 r25 1
 y50 r26 1
 y50 r27 1
 y50 r28 1
 y51 r26 1
 y51 r27 1
 y51 r29 1
 y52 r26 1
 y52 r28 1
 y52 r29 1
 y53 r26 1
 y53 r27 1
 y53 r30 1
 y54 r26 1
 y54 r28 1
 y54 r30 1
 y55 r26 1
 y55 r29 1
 y55 r30 1
 y56 r31 1
 y56 r32 1
 y56 r33 1
 y57 r31 1
 y57 r32 1
 y57 r34 1
 y58 r31 1
 y58 r33 1
 y58 r34 1
 y59 r35 1
 y59 r36 1
 y59 r37 1
 y60 r35 1
 y60 r36 1
 y60 r38 1
 y61 r35 1
 y61 r37 1
 y61 r38 1
 y62 r35 1
 y62 r36 1
 y62 r39 1
 y63 r35 1
 y63 r37 1
 y63 r39 1
 y64 r35 1
 y64 r38 1
 y64 r39 1
 y65 r40 1
 y65 r41 1
 y65 r42 1
 y66 r40 1
 y66 r41 1
 y66 r43 1
 y67 r40 1
 y67 r42 1
 y67 r43 1
 y68 r44 1
 y68 r45 1
 y68 r46 1
 y69 r44 1
 y69 r45 1
 y69 r47 1
 y70 r44 1
 y70 r46 1
 y70 r47 1
 y71 r48 1
 y71 r49 1
 y71 r50 1
 y72 r48 1
 y72 r49 1
 y72 r51 1
 y73 r48 1
 y73 r50 1
 y73 r51 1
 marker 'MARKER' 'INTEND'
 y74 cost 1
 y74 r52 -1
 y74 r90 1
 y75 cost 1
 y75 r53 -1
 y75 r90 1
 y76 cost 1
 y76 r54 -1
 y76 r90 1
 y77 cost 1
 y77 r55 -1
 y77 r90 1
 y78 cost 1
 y78 r56 -1
 y78 r90 1
 y79 cost 1
 y79 r57 -1
 y79 r90 1
 y80 cost 1
 y80 r58 -1
 y80 r90 1
 y81 cost 1
 y81 r59 -1
 y81 r90 1
 y82 cost 1
 y82 r60 -1
 y82 r90 1
 y83 cost 1
 y83 r61 -1
 y83 r90 1
 y84 cost 1
 y84 r62 -1
 y84 r90 1
 y85 cost 1
 y85 r63 -1
 y85 r90 1
 y86 cost 1
 y86 r64 -1
 y86 r90 1
 y87 cost 1
 y87 r65 -1
 y87 r90 1
 y88 cost 1
 y88 r66 -1
 y88 r90 1
 y89 cost 1
 y89 r67 -1
 y89 r90 1
 y90 cost 1
 y90 r68 -1
 y90 r90 1
 y91 cost 1
 y91 r69 -1
 y91 r90 1
 y92 cost 1
 y92 r70 -1
 y92 r90 1
 y93 cost 1
 y93 r71 -1
 y93 r90 1
 y94 cost 1
 y94 r72 -1
 y94 r90 1
 y95 cost 1
 y95 r73 -1
 y95 r90 1
 y96 cost 1
 y96 r74 -1
 y96 r90 1
 y97 cost 1
 y97 r75 -1
 y97 r90 1
 y98 cost 1
 y98 r76 -1
 y98 r90 1
 y99 cost 1
 y99 r77 -1
 y99 r90 1
 y100 cost 1
 y100 r78 -1
 y100 r90 1
 y101 cost 1
 y101 r79 -1
 y101 r90 1
 y102 cost 1
 y102 r80 -1
 y102 r90 1
 y103 cost 1
 y103 r81 -1
 y103 r90 1
 y104 cost 1
 y104 r82 -1
 y104 r90 1
 y105 cost 1
 y105 r83 -1
 y105 r90 1
 y106 cost 1
 y106 r84 -1
 y106 r90 1
 y107 cost 1
 y107 r85 -1
 y107 r90 1
 y108 cost 1
 y108 r86 -1
 y108 r90 1
 y109 r91 1
 y109 r117 -1
 y109 r124 1
 y110 r91 1
 y110 r117 1
 y110 r124 -1
 y111 r92 1
 y111 r117 -1
 y111 r122 1
 y112 r92 1
 y112 r117 1
 y112 r122 -1
 y113 r93 1
 y113 r118 -1
 y113 r125 1
 y114 r93 1
 y114 r118 1
 y114 r125 -1
 y115 r94 1
 y115 r120 -1
 y115 r127 1
 y116 r94 1
 y116 r120 1
 y116 r127 -1
 y117 r95 1
 y117 r120 -1
 y117 r125 1
 y118 r95 1
 y118 r120 1
 y118 r125 -1
 y119 r96 1
 y119 r119 1
 y119 r120 -1
 y120 r96 1
 y120 r119 -1
 y120 r120 1
 y121 r97 1
 y121 r121 -1
 y121 r128 1
 y122 r97 1
 y122 r121 1
 y122 r128 -1
 y123 r98 1
 y123 r123 -1
 y123 r128 1
 y124 r98 1
 y124 r123 1
 y124 r128 -1
 y125 r99 1
 y125 r122 1
 y125 r123 -1
 y126 r99 1
 y126 r122 -1
 y126 r123 1
 y127 r100 1
 y127 r118 1
 y127 r123 -1
 y128 r100 1
 y128 r118 -1
 y128 r123 1
 y129 r101 1
 y129 r119 1
 y129 r124 -1
 y130 r101 1
 y130 r119 -1
 y130 r124 1
 y131 r102 1
 y131 r125 1
 y131 r126 -1
 y132 r102 1
 y132 r125 -1
 y132 r126 1
 y133 r103 1
 y133 r121 1
 y133 r126 -1
 y134 r103 1
 y134 r121 -1
 y134 r126 1
 y135 r104 1
 y135 r122 1
 y135 r127 -1
 y136 r104 1
 y136 r122 -1
 y136 r127 1
 y137 r105 1
 y137 r117 1
 y138 r105 1
 y138 r117 -1
 y139 r106 1
 y139 r118 1
 y140 r106 1
 y140 r118 -1
 y141 r107 1
 y141 r119 1
 y142 r107 1
 y142 r119 -1
 y143 r108 1
 y143 r120 1
 y144 r108 1
 y144 r120 -1
 y145 r109 1
 y145 r121 1
 y146 r109 1
 y146 r121 -1
 y147 r110 1
 y147 r122 1
 y148 r110 1
 y148 r122 -1
 y149 r111 1
 y149 r123 1
 y150 r111 1
 y150 r123 -1
 y151 r112 1
 y151 r124 1
 y152 r112 1
 y152 r124 -1
 y153 r113 1
 y153 r125 1
 y154 r113 1
 y154 r125 -1
 y155 r114 1
 y155 r126 1
 y156 r114 1
 y156 r126 -1
 y157 r115 1
 y157 r127 1
 y158 r115 1
 y158 r127 -1
 y159 r116 1
 y159 r128 1
 y160 r116 1
 y160 r128 -1
 instance_8ae220fa r129 1
RHS
 rhs r0 1
 rhs r4 1
 rhs r8 1
 rhs r12 1
 rhs r17 1
 rhs r21 1
 rhs r26 1
 rhs r31 1
 rhs r35 1
 rhs r40 1
 rhs r44 1
 rhs r48 1
 rhs r52 1
 rhs r53 1
 rhs r54 1
 rhs r55 1
 rhs r56 1
 rhs r57 1
 rhs r58 1
 rhs r59 1
 rhs r60 1
 rhs r61 1
 rhs r62 1
 rhs r63 1
 rhs r64 1
 rhs r65 1
 rhs r66 1
 rhs r67 1
 rhs r68 1
 rhs r69 1
 rhs r70 1
 rhs r71 1
 rhs r72 1
 rhs r73 1
 rhs r74 1
 rhs r75 1
 rhs r76 1
 rhs r77 1
 rhs r78 1
 rhs r79 1
 rhs r80 1
 rhs r81 1
 rhs r82 1
 rhs r83 1
 rhs r84 1
 rhs r85 1
 rhs r86 1
 rhs r87 2
 rhs r88 1
 rhs r89 1
 rhs r90 30
 rhs r117 1
 rhs r118 1
 rhs r119 1
 rhs r120 1
 rhs r121 1
 rhs r122 1
 rhs r123 1
 rhs r124 1
 rhs r125 1
 rhs r126 1
 rhs r127 1
 rhs r128 1
 rhs r129 1
BOUNDS
 UP bound x_move_0_0_0 1
 UP bound x_move_0_0_1 1
 UP bound x_move_1_0_0 1
 UP bound x_move_0_1_0 1
 UP bound x_move_0_1_1 1
 UP bound x_move_0_1_2 1
 UP bound x_move_1_1_0 1
 UP bound x_move_0_2_1 1
 UP bound x_move_0_2_2 1
 UP bound x_move_0_2_3 1
 UP bound x_move_1_2_3 1
 UP bound x_move_0_3_2 1
 UP bound x_move_0_3_3 1
 UP bound x_move_1_3_3 1
 UP bound x_end_0_0 1
 UP bound x_end_1_0 1
 UP bound x_end_2_0 1
 UP bound x_end_0_1 1
 UP bound x_end_1_1 1
 UP bound x_end_2_1 1
 UP bound x_end_0_2 1
 UP bound x_end_1_2 1
 UP bound x_end_2_2 1
 UP bound x_end_0_3 1
 UP bound x_end_1_3 1
 UP bound x_end_2_3 1
 UP bound y26 1
 UP bound y27 1
 UP bound y28 1
 UP bound y29 1
 UP bound y30 1
 UP bound y31 1
 UP bound y32 1
 UP bound y33 1
 UP bound y34 1
 UP bound y35 1
 UP bound y36 1
 UP bound y37 1
 UP bound y38 1
 UP bound y39 1
 UP bound y40 1
 UP bound y41 1
 UP bound y42 1
 UP bound y43 1
 UP bound y44 1
 UP bound y45 1
 UP bound y46 1
 UP bound y47 1
 UP bound y48 1
 UP bound y49 1
 UP bound y50 1
 UP bound y51 1
 UP bound y52 1
 UP bound y53 1
 UP bound y54 1
 UP bound y55 1
 UP bound y56 1
 UP bound y57 1
 UP bound y58 1
 UP bound y59 1
 UP bound y60 1
 UP bound y61 1
 UP bound y62 1
 UP bound y63 1
 UP bound y64 1
 UP bound y65 1
 UP bound y66 1
 UP bound y67 1
 UP bound y68 1
 UP bound y69 1
 UP bound y70 1
 UP bound y71 1
 UP bound y72 1
 UP bound y73 1
 UP bound y74 1
 UP bound y75 1
 UP bound y76 1
 UP bound y77 1
 UP bound y78 1
 UP bound y79 1
 UP bound y80 1
 UP bound y81 1
 UP bound y82 1
 UP bound y83 1
 UP bound y84 1
 UP bound y85 1
 UP bound y86 1
 UP bound y87 1
 UP bound y88 1
 UP bound y89 1
 UP bound y90 1
 UP bound y91 1
 UP bound y92 1
 UP bound y93 1
 UP bound y94 1
 UP bound y95 1
 UP bound y96 1
 UP bound y97 1
 UP bound y98 1
 UP bound y99 1
 UP bound y100 1
 UP bound y101 1
 UP bound y102 1
 UP bound y103 1
 UP bound y104 1
 UP bound y105 1
 UP bound y106 1
 UP bound y107 1
 UP bound y108 1
 UP bound y109 12
 UP bound y110 12
 UP bound y111 12
 UP bound y112 12
 UP bound y113 12
 UP bound y114 12
 UP bound y115 12
 UP bound y116 12
 UP bound y117 12
 UP bound y118 12
 UP bound y119 12
 UP bound y120 12
 UP bound y121 12
 UP bound y122 12
 UP bound y123 12
 UP bound y124 12
 UP bound y125 12
 UP bound y126 12
 UP bound y127 12
 UP bound y128 12
 UP bound y129 12
 UP bound y130 12
 UP bound y131 12
 UP bound y132 12
 UP bound y133 12
 UP bound y134 12
 UP bound y135 12
 UP bound y136 12
 UP bound y137 12
 UP bound y138 12
 UP bound y139 12
 UP bound y140 12
 UP bound y141 12
 UP bound y142 12
 UP bound y143 12
 UP bound y144 12
 UP bound y145 12
 UP bound y146 12
 UP bound y147 12
 UP bound y148 12
 UP bound y149 12
 UP bound y150 12
 UP bound y151 12
 UP bound y152 12
 UP bound y153 12
 UP bound y154 12
 UP bound y155 12
 UP bound y156 12
 UP bound y157 12
 UP bound y158 12
 UP bound y159 12
 UP bound y160 12
 UP bound instance_8ae220fa 1
ENDATA
